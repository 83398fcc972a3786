#pragma once

#include <array>
#include <string_view>

#include "race/program/address.h"

namespace lockstep::race {

enum class FaultKind : std::uint8_t {
    Assertion,
    UseAfterFree,
    DoubleFree,
    NullDereference,
    OutOfBounds,
    DivisionByZero,
    Leak,
    Deadlock,
    Livelock,
    LockMisuse,
    RcuMisuse,
    Refcount,
    DataRace,
};

inline constexpr std::array<std::string_view, 13> kFaultNames{
    "assertion",        "use-after-free", "double-free", "null-dereference", "out-of-bounds",
    "division-by-zero", "leak",           "deadlock",    "livelock",         "lock-misuse",
    "rcu-misuse",       "refcount",       "data-race"};

constexpr std::string_view nameOf(FaultKind kind) {
    return kFaultNames[static_cast<std::size_t>(kind)];
}

// The ways to a fault. The high bits are its kind.
constexpr int firstOf(FaultKind kind) {
    return static_cast<int>(kind) << 4;
}

enum class Cause : std::uint8_t {
    Assertion = firstOf(FaultKind::Assertion),
    FreedMemory = firstOf(FaultKind::UseAfterFree),
    DeadLocal,
    FreedTwice = firstOf(FaultKind::DoubleFree),
    QueuedTwice,
    NullPointer = firstOf(FaultKind::NullDereference),
    OutsideObject = firstOf(FaultKind::OutOfBounds),
    BadIndex,
    WildPointer,
    BadFree,
    BadCall,
    DivisionByZero = firstOf(FaultKind::DivisionByZero),
    Leak = firstOf(FaultKind::Leak),
    Deadlock = firstOf(FaultKind::Deadlock),
    Livelock = firstOf(FaultKind::Livelock),
    NotHeld = firstOf(FaultKind::LockMisuse),
    EndsWithLock,
    SleepsUnderLock,
    SleepsInInterrupt,
    SleepsMasked,
    NoSection = firstOf(FaultKind::RcuMisuse),
    EndsInSection,
    SleepsInSection,
    RaisedFromZero = firstOf(FaultKind::Refcount),
    BelowZero,
    Race = firstOf(FaultKind::DataRace),
};

struct Fault {
    Cause cause = Cause::Assertion;
    int task = -1;
    int pc = -1;
    Address address = 0; // the memory or the lock concerned; for BadIndex, the index
    int otherTask = -1;  // in a race
    int otherPc = -1;
    bool inFinally = false;

    [[nodiscard]] FaultKind kind() const { return static_cast<FaultKind>(static_cast<int>(cause) >> 4); }
};

// What can cut a run or a search short.
enum class Limit : std::uint8_t {
    States,
    Time,
    Memory,
    Cancelled,
    Buffer,
    CallDepth,
    Allocation,
    Queue,
    Work,
    Length
};

constexpr std::string_view nameOf(Limit limit) {
    constexpr std::array<std::string_view, 10> kNames{
        "states",     "time",       "memory",       "cancelled",    "buffer-length",
        "call-depth", "allocation", "queue-length", "private-work", "schedule-length"};
    return kNames[static_cast<std::size_t>(limit)];
}

} // namespace lockstep::race
