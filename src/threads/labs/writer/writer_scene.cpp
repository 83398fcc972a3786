#include "threads/labs/writer/writer_scene.h"

#include <algorithm>
#include <utility>

namespace lockstep::threads {

using enum WriterStep;

void WriterScene::apply(const Event& event) {
    switch (event.step<WriterStep>()) {
        case Began: encrypting_.at(event.thread) = Item{static_cast<int>(event.value), queue_.begun++}; break;
        case Inserted: {
            const Item item = std::exchange(encrypting_.at(event.thread), std::nullopt).value();
            queue_.tree.insert(std::ranges::upper_bound(queue_.tree, item), item);
            queue_.wakeup = queue_.wakeup || event.other != 0;
            ++queue_.turn;
            break;
        }
        case TookTree:
            queue_.batch = std::exchange(queue_.tree, {});
            ++queue_.turn;
            break;
        case Submitted:
            if (!queue_.batch.empty()) queue_.batch.erase(queue_.batch.begin());
            ++queue_.completed;
            ++score_.submitted;
            tick(event);
            break;
        case Ran: tick(event); break;
        case Rescheduled: cpu_.schedule(); break;
        case Slept:
            if (cpu_.current() == ModelCpu::kWriter) ++queue_.turn;
            cpu_.sleep();
            break;
    }
}

void WriterScene::tick(const Event& event) {
    const bool wakes = (event.extra & ModelCpu::WriterWoke) != 0;
    if (wakes) queue_.wakeup = false;
    if (cpu_.current() == ModelCpu::kAudio && cpu_.audioLeft() == 1) ++score_.played;
    if ((cpu_.tick(wakes) & ModelCpu::Missed) != 0) ++score_.missed;
}

std::string WriterScene::label(int index) const {
    const int task = shape_.taskOf(index);
    if (task < 0) return "E" + std::to_string(index + 1);
    if (task >= ModelCpu::kFirstHog) return "H" + std::to_string(task - ModelCpu::kFirstHog + 1);
    return task == ModelCpu::kWriter ? "W" : "A";
}

// The lanes are about the modelled CPU: who holds it, and who is runnable and waits for it.
Lane WriterScene::lane(int index) const {
    using enum Lane::Activity;
    const int task = shape_.taskOf(index);
    if (task < 0) return {};
    if (task == cpu_.current()) return {Holding};
    return {cpu_.runnable(task) ? Waiting : Sleeping};
}

bool WriterScene::routine(const Event& event) const {
    if (event.is(Submitted) || event.is(Ran))
        return (event.extra & (ModelCpu::Missed | ModelCpu::Lockup)) == 0;
    return event.is(Began) || event.is(Inserted);
}

bool WriterScene::admits(const Event& event) const {
    if (event.is(Began)) return event.extra == queue_.begun && inFlight() < shape_.depth;
    if (event.is(Inserted)) return event.extra == queue_.turn;
    if (shape_.taskOf(event.thread) != cpu_.current()) return false;

    ModelCpu after = cpu_;
    const bool wakes = (event.extra & ModelCpu::WriterWoke) != 0;
    const auto ticks = [&] { return (!wakes || queue_.wakeup) && after.tick(wakes) == event.extra; };
    switch (event.step<WriterStep>()) {
        case TookTree: return event.extra == queue_.turn && event.value == std::ssize(queue_.tree);
        case Submitted: return !queue_.batch.empty() && queue_.batch.front().sector == event.value && ticks();
        case Ran: return ticks();
        case Rescheduled: return cpu_.needResched() && after.schedule() == event.other;
        default:
            return (cpu_.current() != ModelCpu::kWriter ||
                    (event.extra == queue_.turn && queue_.tree.empty())) &&
                   after.sleep() == event.other;
    }
}

Fit WriterScene::fit(const Event& event, std::span<const Event> /*upcoming*/) const {
    return admits(event) ? Fit::Exact : Fit::Blocked;
}

} // namespace lockstep::threads
