#pragma once

#include <functional>
#include <optional>

#include "race/machine/schedule.h"
#include "race/search/budget.h"
#include "race/search/state_graph.h"

// Makes a schedule easier to read, by minimising its context switches.
//
// The search gives a shortest schedule, but one that may change actor at every step. Here each actor keeps
// its number of steps, and they are reordered. It is a second breadth-first search, in which one edge is any
// number of steps by one actor, so the first order to reach the goal has the fewest switches. The idea is
// that of iterative context bounding (Musuvathi and Qadeer).
namespace lockstep::race {

// How the reordered schedule has to end. Either condition is enough.
struct ScheduleGoal {
    std::optional<FaultKind> fault;      // its last step has this fault
    std::function<bool(Ids)> isEndState; // its last step leads to such a state
};

inline constexpr std::size_t kReorderingEffort = 400'000;

// `effort` is how many steps it may try. If that or the budget runs out, the schedule stays as it is.
void minimiseContextSwitches(StateGraph& graph, Ids start, Schedule& schedule, const ScheduleGoal& goal,
                             const Budget& budget, std::size_t effort = kReorderingEffort);

} // namespace lockstep::race
