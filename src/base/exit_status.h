#pragma once

namespace lockstep {

inline constexpr int kExitFine = 0;
inline constexpr int kExitFault = 1; // an invariant was broken
inline constexpr int kExitBadInput = 2;

} // namespace lockstep
