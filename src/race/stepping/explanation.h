#pragma once

#include <set>

#include "race/stepping/run.h"

namespace lockstep::race {

// A few sentences on how the steps before the cursor led to the fault.
std::string explain(const Run& run, const Fault& fault);

// "the limit of 32 stores in a buffer"
std::string describe(Limit limit);
std::string describe(const std::set<Limit>& limits);

// What a verdict under this model leaves open.
std::string_view caveatOf(Model model);

} // namespace lockstep::race
