#pragma once

#include <cstdint>
#include <string_view>

namespace lockstep::threads {

// How a lookup gets its reference, in the order of the lab's variants. See cred_cache.h.
enum class CredProtocol : std::uint8_t { Locked, V1, V2, V2Null, IncNotZero, Ordered, Upstream };

constexpr bool isSound(CredProtocol protocol) {
    return protocol != CredProtocol::V1 && protocol != CredProtocol::V2 && protocol != CredProtocol::V2Null;
}

// The count of a credential that is cached and unused. Only upstream's table holds a reference.
constexpr int idleCount(CredProtocol protocol) {
    return protocol == CredProtocol::Upstream ? 1 : 0;
}

enum class CredFault : std::uint8_t { None, UseAfterFree, DoubleDestroy, NegativeCount, Leak };

constexpr std::string_view nameOf(CredFault fault) {
    switch (fault) {
        case CredFault::None: break;
        case CredFault::UseAfterFree: return "use after free";
        case CredFault::DoubleDestroy: return "double destroy";
        case CredFault::NegativeCount: return "negative count";
        case CredFault::Leak: return "leak";
    }
    return {};
}

// The transitions of the credential cache. extra: the credential's serial number, or 0 for none.
// other: a CredFault, if the transition met one.
enum class CredStep : std::uint8_t {
    // The lock; see watched_lock.h
    Queued,
    Locked,
    Unlocked,
    Deferred, // the collector found it busy

    // A lookup. value: the uid
    Searched, // entered its read section, and walked the chain
    Left,     // its read section, with that credential as its result
    Inserted,
    Used,

    // Tests of HASHED. value: what it was
    Peeked,     // before taking a reference
    Confirmed,  // after taking one
    Rechecked,  // under the lock
    PutTested,  // at the start of a put
    ZeroTested, // under the lock, by the put that reached 0

    // Changes of the count. value: its word before
    Incremented,
    Pinned,    // the collector's own reference
    BackedOut, // a bare decrement
    Dropped,   // by a put

    // Looks at the count. value: its word
    Declined,  // increment unless 0
    NeedsLock, // decrement unless 1
    SawCount,  // the collector

    // The end of a credential
    Unchained,
    Cleared,
    Restored,
    Destroyed,
    GraceBegan,
    Freed,
};

constexpr bool testsHashed(CredStep step) {
    return step >= CredStep::Peeked && step <= CredStep::ZeroTested;
}

constexpr bool changesCount(CredStep step) {
    return step >= CredStep::Incremented && step <= CredStep::Dropped;
}

constexpr bool readsCount(CredStep step) {
    return step >= CredStep::Declined && step <= CredStep::SawCount;
}

constexpr int changeBy(CredStep step) {
    return step == CredStep::Incremented || step == CredStep::Pinned ? 1 : -1;
}

// Who takes the lock, for lock_stat.
enum class CredSite : std::uint8_t { Lookup, Insert, Put, Prune };

enum class CredCounted : std::uint8_t { Locks, Evictions };

} // namespace lockstep::threads
