#pragma once

#include <cstdint>

namespace lockstep::threads {

// The transitions of the locks. Unless noted, Detail::value is the lock word as the thread found it.
enum class LockStep : std::uint8_t {
    // Several locks
    Acquired,  // by one atomic operation on a free lock
    FoundHeld, // the first attempt failed
    Released,
    SwappedTail, // other: the predecessor, if any
    Linked,      // other: the predecessor

    // TTAS
    SawFree,
    LostSwap,

    // Ticket
    TookTicket, // value: the ticket
    Served,     // value: the ticket

    // MCS
    SawOwnFlag,
    SuccessorUnlinked, // the tail has moved on, but the successor's link is not there yet
    HandedOver,        // other: the successor

    // qspinlock
    AwaitedHandover,
    SetPending,
    LostPending,
    ClearedPending,
    PendingAcquired,
    TookNode, // value: the node's index
    OutOfNodes,
    TrylockAcquired,
    BecameHead,
    SawWordClear,
    EmptiedQueue,
    LostTail,
    SetLocked,
    PromotedNext, // other: the successor

    // Sleeping mutex
    FellAsleep,
    Woke,
    AcquiredMarked,
    ReleasedAndWoke,
};

// After these the thread holds the lock.
constexpr bool acquires(LockStep step) {
    using enum LockStep;
    return step == Acquired || step == Served || step == SawOwnFlag || step == PendingAcquired ||
           step == TrylockAcquired || step == EmptiedQueue || step == SetLocked || step == AcquiredMarked;
}

constexpr bool releases(LockStep step) {
    using enum LockStep;
    return step == Released || step == HandedOver || step == ReleasedAndWoke;
}

} // namespace lockstep::threads
