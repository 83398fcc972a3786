#include <fmt/format.h>

#include "base/units.h"
#include "threads/labs/writer/writer_scene.h"

namespace lockstep::threads {
namespace {

using enum WriterStep;

std::string nameOf(const WriterScene& scene, int task) {
    return scene.label(scene.shape().threadOf(task));
}

// The weightiest thing that the tick brought.
std::string newsOf(const WriterScene& scene, const Event& event) {
    const ModelCpu& cpu = scene.cpu();
    const auto brought = [&event](ModelCpu::News news) { return (event.extra & news) != 0; };
    if (brought(ModelCpu::Lockup))
        return fmt::format(" The watchdog reports a soft lockup: this CPU has not scheduled for {}.",
                           plural(cpu.sinceSchedule() + 1, "tick"));
    if (brought(ModelCpu::Missed)) return " A’s deadline passed with its buffer unfilled: the audio skips.";
    if (brought(ModelCpu::WriterWoke)) return " W’s wake-up arrived, so W is runnable.";
    if (brought(ModelCpu::AudioDue)) return " The next audio buffer is due, so A is runnable.";
    if (brought(ModelCpu::FlagRaised))
        return " The tick raised need_resched: the scheduler wants the CPU back.";
    if (!cpu.needResched()) return {};
    return scene.shape().reschedEvery == 0 ? " need_resched is up, but nothing in its loop looks at it."
                                           : " need_resched is up, and waits for its next reschedule point.";
}

std::string rescheduled(const WriterScene& scene, const Event& event) {
    const bool writer = scene.cpu().current() == ModelCpu::kWriter;
    const std::string_view how = writer ? "called cond_resched with the flag up" : "was preempted";
    if (event.other != scene.cpu().current())
        return fmt::format("{}, and {} got the CPU.", how, nameOf(scene, event.other));
    if (writer && scene.shape().rules.highPriority)
        return fmt::format(
            "{}, but at nice −20 it is picked again. The watchdog is content; the others wait.", how);
    return fmt::format("{}, and was picked again: nobody who waits is owed more.", how);
}

std::string sentence(const WriterScene& scene, const Event& event) {
    const ModelCpu& cpu = scene.cpu();
    switch (event.step<WriterStep>()) {
        case Began:
            return fmt::format("began to encrypt a write to sector {}, on a CPU of its own.", event.value);
        case Inserted:
            return fmt::format("put sector {} into the sorted tree{}", event.value,
                               event.other != 0 ? ", found the writer asleep, and woke it." : ".");
        case TookTree:
            return fmt::format(
                "took the whole tree, {}, and left an empty one. It sleeps only if it finds none.",
                plural(event.value, "write"));
        case Submitted: return fmt::format("submitted sector {}.{}", event.value, newsOf(scene, event));
        case Ran:
            return fmt::format("{} for a tick.{}",
                               cpu.current() == ModelCpu::kAudio ? "mixed audio" : "computed",
                               newsOf(scene, event));
        case Rescheduled: return rescheduled(scene, event);
        case Slept:
            return fmt::format(
                "{} and went to sleep, so {} got the CPU.",
                cpu.current() == ModelCpu::kWriter ? "found the tree empty" : "filled its buffer in time",
                nameOf(scene, event.other));
    }
    return {};
}

} // namespace

std::string WriterScene::narrate(const Event& event) const {
    return label(event.thread) + " " + sentence(*this, event);
}

std::string WriterScene::whyWaiting(int index) const {
    const int task = shape_.taskOf(index);
    if (task < 0)
        return fmt::format("{} must wait for W to submit a write: the queue’s depth of {} is in flight.",
                           label(index), shape_.depth);
    if (cpu_.runnable(task))
        return fmt::format("{} is runnable, but {} has the CPU.", label(index),
                           nameOf(*this, cpu_.current()));
    if (task == ModelCpu::kAudio)
        return fmt::format("A is asleep until its next buffer is due, in {}.",
                           plural(cpu_.untilDeadline(), "tick"));
    return queue_.wakeup ? fmt::format("W has been woken, which the scheduler learns at {}’s next tick.",
                                       nameOf(*this, cpu_.current()))
                         : "W is asleep until an encryptor puts a write into the tree.";
}

std::string WriterScene::status(int index) const {
    const int task = shape_.taskOf(index);
    if (task < 0) {
        if (encrypting(index)) return "encrypts";
        return inFlight() == shape_.depth ? "queue full" : "ready";
    }
    if (task >= ModelCpu::kFirstHog) return "hog";
    if (task == ModelCpu::kAudio) return "audio";
    return shape_.rules.highPriority ? "nice −20" : "writer";
}

} // namespace lockstep::threads
