#pragma once

#include <functional>

#include "race/search/budget.h"
#include "race/search/graph.h"
#include "race/search/search.h"

namespace lockstep::race {

inline constexpr std::size_t kRegroupingSteps = 400'000;

// Reorders the steps so that there are as few changes of actor as can be, and the last still has that kind of
// fault or leads to a state that `isEnd`. If it takes more than `mostSteps`, the order stays.
void regroup(Graph& graph, Ids start, Schedule& schedule, std::optional<FaultKind> kind,
             const std::function<bool(Ids)>& isEnd, const Budget& budget,
             std::size_t mostSteps = kRegroupingSteps);

} // namespace lockstep::race
