#pragma once

#include <concepts>

#include "threads/runtime/stats_probe.h"

namespace lockstep::threads {

// Full speed, with statistics and every transition of kind `Step` in the thread's ring.
// Transitions of other kinds, such as those of the lock inside a counter, are dropped.
template <class Step>
class TraceProbe : public StatsProbe {
public:
    using StatsProbe::StatsProbe;

    template <class Kind>
    void step(Kind kind, Detail detail = {}) {
        if constexpr (std::same_as<Kind, Step>) time_ = now();
        quickStep(kind, detail);
    }

    template <class Kind>
    void quickStep(Kind kind, Detail detail = {}) {
        if constexpr (std::same_as<Kind, Step>) seat().ring.push(Event::of(cpu(), kind, detail, time_));
    }

    void note(auto kind, Detail detail = {}) { step(kind, detail); }

    // A clock reading costs several times as much as the rest of an event, so those that are taken
    // anyway are kept for quickStep().
    void work(Ticks duration) { time_ = busyFor(duration); }

    Hold acquired(LockTag& tag) {
        const Hold hold = StatsProbe::acquired(tag);
        time_ = hold.since;
        return hold;
    }

    void releasing(Hold& hold) { time_ = hold.until = now(); }

    [[nodiscard]] bool running() {
        if (!disturbed()) [[likely]]
            return true;
        const bool goOn = StatsProbe::running();
        time_ = now(); // there may have been a pause
        return goOn;
    }

private:
    Ticks time_ = 0;
};

} // namespace lockstep::threads
