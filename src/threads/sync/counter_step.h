#pragma once

#include <cstdint>

namespace lockstep::threads {

// The transitions of the counters.
enum class CounterStep : std::uint8_t {
    Checked,         // answered from the shared count. value: the count; extra: the limit
    NeedsSum,        // too close to call. value: the count; extra: the limit
    NeedsLockToRead, // extra: the limit
    NeedsLockToAdd,  // extra: the amount
    NeedsFold,       // value: the delta that reached the batch; extra: the amount
    TookLock,        // extra: acquisitions before this one
    Summed,          // and unlocked. value: the sum
    Folded,          // and unlocked. value: the count before; extra: what was added to it
    AddedLocally,    // value: the new delta; extra: the amount
    AddedAtomically, // value: the count before; extra: the amount
};

// Who takes a counter's lock, for lock_stat.
enum class CounterSite : std::uint8_t { Add, Sum };

} // namespace lockstep::threads
