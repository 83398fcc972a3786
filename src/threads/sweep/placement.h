#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "host/host.h"

namespace lockstep::threads {

enum class Placement : std::uint8_t {
    Spread,   // as far apart as can be: over packages, then caches, then cores, and SMT siblings last
    Packed,   // as close as can be: SMT siblings first
    Unpinned, // wherever the scheduler likes
};

inline constexpr std::array<std::string_view, 3> kPlacementNames{"spread", "packed", "unpinned"};

// The allowed CPUs in the order in which threads get them. Efficiency cores come after the others.
std::vector<int> pinningOrder(const Host& host, Placement placement);

} // namespace lockstep::threads
