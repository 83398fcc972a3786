#pragma once

#include <string_view>
#include <vector>

#include "threads/lab/lab.h"

namespace lockstep::threads {

// In the order of the sidebar.
const std::vector<Lab>& allLabs();

// Throws InputError with the valid names.
const Lab& findLab(std::string_view name);

} // namespace lockstep::threads
