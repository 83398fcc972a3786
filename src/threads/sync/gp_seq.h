#pragma once

#include <cstdint>

// gp_seq numbers the grace periods. Its low two bits are the state (0 idle, 1 running) and the rest is a
// count, so it goes 0, 1, 4, 5, 8. At 63 bits it never wraps, which spares us Linux's modular comparisons.
namespace lockstep::threads {

using GpSeq = std::int64_t;

constexpr bool gpRunning(GpSeq seq) {
    return (seq & 3) != 0;
}

constexpr GpSeq gpEnd(GpSeq running) {
    return (running | 3) + 1;
}

// The value by which a whole grace period will have passed, for a request made at `seq`.
// One that is already running began too early to count: 8 gives 12, but 9 gives 16.
constexpr GpSeq gpTarget(GpSeq seq) {
    return (seq + 7) & ~GpSeq{3};
}

} // namespace lockstep::threads
