#pragma once

#include <string>
#include <vector>

#include "race/machine/machine.h"

namespace lockstep::race {

// An actor's index for each step.
using Schedule = std::vector<int>;

// "lookup0*3 collector rcu"
std::string formatSchedule(const Machine& machine, const Schedule& schedule);

// Spaces, commas and line ends separate the names. Throws InputError.
Schedule parseSchedule(const Machine& machine, std::string_view text);

} // namespace lockstep::race
