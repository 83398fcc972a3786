#pragma once

#include <functional>

#include "race/search/search.h"
#include "race/stepping/run.h"

// Where runs and the search meet: replaying a schedule, and searching on from the middle of a run.
namespace lockstep::race {

// Takes the steps from the cursor on, and calls `stepped` after each. A run ends at its first fault, so some
// may be left over; it returns how many. Throws InputError, saying why, for an actor that cannot step.
std::size_t follow(Run& run, const Schedule& schedule, const std::function<void()>& stepped = {});

// The run's fault at the cursor. If the run has not ended, it is a livelock if a search within the limits
// proves one.
std::optional<Fault> faultOf(const Run& run, const SearchLimits& limits);

// Replays the finding's schedule and explains its fault. If the budget runs out first, the text says so.
std::string explain(const std::shared_ptr<const Machine>& machine, const Finding& finding,
                    const Budget& budget = Budget(SearchLimits{}));

// What can still happen if one actor goes next. The schedules begin with its step.
struct Lead {
    int actor;
    Findings findings;
};

// One for each actor that can step.
std::vector<Lead> leadsFrom(const Machine& machine, const State& state, const SearchLimits& limits);

} // namespace lockstep::race
