#pragma once

#include <functional>

#include "race/search/search.h"
#include "race/stepping/run.h"

namespace lockstep::race {

// Takes the steps from the cursor on, and calls `stepped` after each. A run ends at its first fault, so some
// may be left over; it returns how many. Throws InputError, saying why, for an actor that cannot step.
std::size_t follow(Run& run, const Schedule& schedule, const std::function<void()>& stepped = {});

// The run's fault, or a livelock if it is certain within the allowance.
std::optional<Fault> faultOf(const Run& run, const SearchLimits& allowance);

// What explain() says at the end of a finding's schedule. That means running it again, so it gives up, and
// says so, if the budget runs out.
std::string explain(const std::shared_ptr<const Machine>& machine, const Finding& finding,
                    const Budget& budget = Budget(SearchLimits{}));

// What can still happen if one actor goes next. The schedules begin with its step.
struct Lead {
    int actor;
    Findings findings;
};

// One for each actor that can step.
std::vector<Lead> leadsFrom(const Machine& machine, const State& state, const SearchLimits& allowance);

} // namespace lockstep::race
