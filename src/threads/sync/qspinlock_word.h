#pragma once

#include <cstdint>

#include "base/transition.h"

// The 32 bits of a qspinlock, laid out as in Linux:
//
//   31 ......... 18 | 17 .. 16 | 15 .. 9 |    8    | 7 ..... 0
//      CPU + 1      |  index   | unused  | pending |  locked
//   \_________ tail _________/
namespace lockstep::threads::qword {

inline constexpr std::uint32_t kLocked = 1;
inline constexpr std::uint32_t kPending = 1U << 8;
inline constexpr std::uint32_t kLockedMask = 0xff;
inline constexpr std::uint32_t kTailMask = 0xffff0000;
inline constexpr int kIndexShift = 16;
inline constexpr int kCpuShift = 18;

// One node for each context that can interrupt the one before: task, softirq, hardirq, NMI.
inline constexpr int kNodesPerCpu = 4;

// The CPU is stored plus one, so that a tail of 0 means "no queue".
constexpr std::uint32_t encodeTail(int cpu, int index) {
    return static_cast<std::uint32_t>(cpu + 1) << kCpuShift | static_cast<std::uint32_t>(index)
                                                                  << kIndexShift;
}

// kNobody if there is no queue.
constexpr int tailCpu(std::uint32_t word) {
    return static_cast<int>(word >> kCpuShift) - 1;
}

constexpr int tailIndex(std::uint32_t word) {
    return static_cast<int>(word >> kIndexShift) % kNodesPerCpu;
}

// spin_is_contended(): somebody is waiting.
constexpr bool hasWaiters(std::uint32_t word) {
    return (word & ~kLockedMask) != 0;
}

} // namespace lockstep::threads::qword
