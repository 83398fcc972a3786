#pragma once

#include <cstddef>
#include <vector>

#include "threads/recording/scene.h"

namespace lockstep::threads {

struct Merged {
    std::vector<Event> events;
    bool consistent = true; // false: no order that the algorithm allows explains what the threads saw
};

// Puts the threads' traces into one order, starting from the state `start`.
//
// Timestamps alone will not do: they are read beside an atomic operation, not with it, so they cross, and
// a thread can be descheduled in between. They only choose among the events that the scene says can come
// next. An event that merely looked at the shared value goes to the nearest place where it had that value.
//
// Ends at `limit` events, at the first event after `until`, or where a trace was cut short. Times come out
// non-decreasing.
Merged mergeTraces(const Scene& start, std::vector<Trace> traces, Ticks until, std::size_t limit);

} // namespace lockstep::threads
