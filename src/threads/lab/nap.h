#pragma once

#include "base/transition.h"
#include "host/clock.h"

namespace lockstep::threads {

// Nothing changes it, so only time or the crew ends a rest on it.
inline const WaitWord kNoWakeup{0};

// Rests for some or all of the time until `deadline`, so call it in a loop.
void nap(auto& probe, Ticks deadline) {
    probe.restUntil(kNoWakeup, 0, deadline);
}

// For a thread on a timer: whether it is time for its next turn. If not, it has rested a while.
// A period of 0 turns the timer off.
bool timerFired(auto& probe, Ticks period, Ticks next) {
    if (period == 0) {
        probe.restWhile(kNoWakeup, 0);
        return false;
    }
    if (probe.due(next)) return true;
    nap(probe, next);
    return false;
}

} // namespace lockstep::threads
