#pragma once

#include <functional>

#include "explore/budget.h"
#include "explore/graph.h"
#include "explore/search.h"

namespace lockstep::race {

// Reorders a finding's steps so that it has as few changes of actor as can be, and still ends in its kind of
// fault. `isFaulty` says whether a state is such an end. If that takes too long, the order stays.
void regroup(Graph& graph, Ids start, Finding& finding, const std::function<bool(Ids)>& isFaulty,
             const Budget& budget);

} // namespace lockstep::race
