#include "threads/labs/rstat/rstat_scene.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>

namespace lockstep::threads {

using enum RstatStep;

namespace {

// The steps of a request that can come before its thread holds the lock, or with no lock at all.
bool leadsToAnswer(const Event& event) {
    return event.is(Asked) || event.is(FewPending) || event.is(TooSoon) || event.is(Skipped) ||
           event.is(Slept) || event.is(Completed) || event.is(TimedOut);
}

} // namespace

void RstatScene::apply(const Event& event) {
    Thread& self = state_.threads.at(event.thread);
    const auto ends = [&self](FlushOutcome outcome) {
        self.phase = Phase::Reading;
        self.outcome = outcome;
    };
    switch (event.step<RstatStep>()) {
        case Queued: line_.queue(event); break;
        case Locked:
            line_.take(event);
            if (event.thread < shape_.reclaimers) ++round_.flushes;
            break;
        case Updated:
            state_.cpus.at(static_cast<std::size_t>(event.other))
                .update(static_cast<std::size_t>(event.value));
            break;
        case WokeAll:
            std::fill_n(state_.threads.begin(), shape_.reclaimers, Thread{.phase = Phase::Woken});
            round_ = {};
            break;
        case Asked: self = {.phase = Phase::Asking}; break;
        case FewPending:
        case TooSoon:
        case Skipped: ends(FlushOutcome::Skipped); break;
        case Announced:
            ++state_.sequence;
            announced_ = event.thread;
            break;
        case Slept: self.phase = Phase::Awaiting; break;
        case Completed: ends(FlushOutcome::Waited); break;
        case TimedOut: ends(FlushOutcome::TimedOut); break;
        case Folded: fold(event); break;
        case Unlocked:
            line_.release();
            visited_ = 0;
            if (std::exchange(announced_, kNobody) != kNobody) ++state_.sequence;
            ends(FlushOutcome::Flushed);
            break;
        case Answered:
            self.phase = Phase::Asleep;
            self.missed = event.extra;
            round_.missed += event.extra;
            break;
    }
}

void RstatScene::fold(const Event& event) {
    const cgroup::Counts added = state_.cpus.at(static_cast<std::size_t>(event.other)).fold();
    for (std::size_t index = 0; index < added.size(); ++index) state_.totals[index] += added[index];
    state_.threads.at(event.thread).folded += event.value;
    visited_ = event.other + 1;
    if (event.thread >= shape_.reclaimers) return;
    ++round_.visits;
    if (event.value == 0) ++round_.emptyVisits;
}

std::int64_t RstatScene::pendingOn(int cpuIndex) const {
    return std::reduce(cpu(cpuIndex).delta.begin(), cpu(cpuIndex).delta.end());
}

cgroup::Counts RstatScene::pending() const {
    cgroup::Counts sums{};
    for (CpuStats copy : state_.cpus) std::ranges::transform(sums, copy.fold(), sums.begin(), std::plus{});
    return sums;
}

std::string RstatScene::label(int index) const {
    if (index < shape_.reclaimers) return "R" + std::to_string(index + 1);
    return index == shape_.updater() ? "U" : "P";
}

Lane RstatScene::lane(int index) const {
    using enum Lane::Activity;
    if (index == line_.holder()) return {Holding};
    if (line_.placeOf(index) != kNobody) return {Waiting};
    return {thread(index).phase == Phase::Awaiting ? Sleeping : Idle};
}

bool RstatScene::routine(const Event& event) const {
    return !event.is(WokeAll) && !event.is(Unlocked) && !event.is(Answered);
}

std::optional<std::int64_t> RstatScene::sighting(const Event& event) const {
    return event.is(Answered) ? std::optional(event.value) : std::nullopt;
}

// Gives those steps, as `extra`, the total that their request will answer with.
void RstatScene::annotate(Trace& trace) const {
    std::int64_t answer = std::numeric_limits<std::int64_t>::max();
    for (Event& event : trace.events | std::views::reverse) {
        if (event.is(Answered)) answer = event.value;
        if (leadsToAnswer(event)) event.extra = answer;
    }
}

bool RstatScene::admits(const Event& event, std::span<const Event> upcoming) const {
    // How far the sequence has moved on since the thread saw it. It wraps.
    const auto since = [this](const Event& saw) {
        return static_cast<std::int32_t>(state_.sequence - static_cast<std::uint32_t>(saw.value));
    };
    const auto sawThisFlush = [&](const Event& next) {
        return (next.is(Skipped) || next.is(Slept)) && since(next) == 0;
    };
    // Such a request was over before the total rose, whatever the timestamps say.
    const auto answersWithThisTotal = [this](const Event& next) {
        return leadsToAnswer(next) && next.extra == watched();
    };
    const auto asleep = [](const Thread& each) { return each.phase == Phase::Asleep; };
    switch (event.step<RstatStep>()) {
        case Locked: return line_.admits(event);
        case Updated: return event.extra == cpu(event.other).version;
        case Folded:
            if (event.value > 0 && std::ranges::any_of(upcoming, answersWithThisTotal)) return false;
            return event.thread == line_.holder() && event.extra == cpu(event.other).version &&
                   event.value == pendingOn(event.other);
        case WokeAll:
            return std::all_of(state_.threads.begin(), state_.threads.begin() + shape_.reclaimers, asleep);
        case Asked: return event.thread == shape_.periodic() || thread(event.thread).phase == Phase::Woken;
        case Announced: return since(event) == 0;
        case Skipped:
        case Slept: return since(event) >= 0;
        case Completed: return since(event) > 0;
        case Unlocked: return std::ranges::none_of(upcoming, sawThisFlush);
        case Answered: return false; // only as a sighting
        default: return true;
    }
}

Fit RstatScene::fit(const Event& event, std::span<const Event> upcoming) const {
    return admits(event, upcoming) ? Fit::Exact : Fit::Blocked;
}

} // namespace lockstep::threads
