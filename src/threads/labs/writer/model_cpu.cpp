#include "threads/labs/writer/model_cpu.h"

#include <algorithm>
#include <utility>

namespace lockstep::threads {

ModelCpu::ModelCpu(const Rules& rules) : rules_(rules) {
    for (int task = kFirstHog; task < rules.tasks(); ++task) of(task).runnable = true;
}

int ModelCpu::tick(bool wakeWriter) {
    const bool wasRaised = needResched_;
    ++now_;
    ++held_;
    ++sinceSchedule_;
    of(current_).vruntime +=
        kScale / (current_ == kWriter && rules_.highPriority ? kHighWeight : kNormalWeight);
    if (current_ == kAudio) --audioLeft_;

    // All that a tick can do is raise the flag. It is for the task to look at it.
    if (sinceSchedule_ >= rules_.slice) needResched_ = true;
    if (wakeWriter) wake(kWriter);
    const int news = (wakeWriter ? WriterWoke : 0) | checkAudio() | checkWatchdog();
    return needResched_ && !wasRaised ? news | FlagRaised : news;
}

// Each period's end is one buffer's deadline and the start of the next. A late buffer is dropped.
int ModelCpu::checkAudio() {
    if (now_ % rules_.audioPeriod != 0) return 0;
    if (!runnable(kAudio)) wake(kAudio);
    return std::exchange(audioLeft_, rules_.audioTicks) > 0 ? AudioDue | Missed : AudioDue;
}

// The watchdog's own task outranks all others, so any pass through the scheduler satisfies it.
int ModelCpu::checkWatchdog() {
    if (now_ % rules_.checkEvery() != 0 || sinceSchedule_ < rules_.checkEvery()) return 0;
    needResched_ = true;
    return sinceSchedule_ > rules_.watchdog && !std::exchange(lockedUp_, true) ? Lockup : 0;
}

// A sleeper is owed at most half a slice, however long it slept, and owes at most two, however long it ran.
// It preempts a task that has had more.
void ModelCpu::wake(int task) {
    const std::int64_t slice = rules_.slice * (kScale / kNormalWeight);
    const std::int64_t least = of(mostDeserving()).vruntime;
    of(task) = {std::clamp(of(task).vruntime, least - slice / 2, least + 2 * slice), true};
    if (of(task).vruntime < of(current_).vruntime) needResched_ = true;
}

bool ModelCpu::precedes(int first, int second) const {
    return std::pair(of(first).vruntime, first) < std::pair(of(second).vruntime, second);
}

int ModelCpu::mostDeserving() const {
    int best = kFirstHog;
    for (int task = 0; task < rules_.tasks(); ++task) {
        if (runnable(task) && precedes(task, best)) best = task;
    }
    return best;
}

int ModelCpu::placeOf(int task) const {
    int ahead = 0;
    for (int other = 0; other < rules_.tasks(); ++other)
        ahead += other != current_ && runnable(other) && precedes(other, task) ? 1 : 0;
    return ahead;
}

int ModelCpu::schedule() {
    const int next = mostDeserving();
    if (std::exchange(current_, next) != next) held_ = 0;
    sinceSchedule_ = 0;
    needResched_ = false;
    lockedUp_ = false;
    return next;
}

int ModelCpu::sleep() {
    of(current_).runnable = false;
    return schedule();
}

} // namespace lockstep::threads
