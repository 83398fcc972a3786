#pragma once

namespace lockstep {

inline constexpr int kExitFine = 0;
inline constexpr int kExitFault = 1; // a fault was found, or an invariant was broken
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitIncomplete = 3; // a limit cut the search short

} // namespace lockstep
