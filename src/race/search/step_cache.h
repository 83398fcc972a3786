#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "race/search/move.h"
#include "race/search/tables.h"

// Memoisation of steps.
//
// A step nearly always depends on just the actor's own CPU and the shared part of the state. The same pair
// turns up in a great many states, so most steps can be looked up and need not be run. The cache is
// direct-mapped: an entry replaces whichever had its slot, and a step that has been forgotten is run again.
namespace lockstep::race {

class StepCache {
public:
    struct Entry {
        // The key.
        Id own = HashIndex::kNone; // kNone in an empty slot
        Id shared = 0;
        std::int16_t actor = 0;
        // What the step did.
        std::int16_t rcuEntry = -1; // as in Outcome
        Id nextOwn = 0;
        Id nextShared = 0;
        Move move;
    };

    // Null on a miss. The entry lasts until the next change to the cache.
    [[nodiscard]] const Entry* find(int actor, Id own, Id shared) const {
        const Entry& entry = slots_[slotOf(actor, own, shared)];
        return entry.own == own && entry.shared == shared && entry.actor == actor ? &entry : nullptr;
    }

    void insert(const Entry& entry) { slots_[slotOf(entry.actor, entry.own, entry.shared)] = entry; }

    // The cache starts small, and grows for as long as steps keep missing it.
    void growToFit(std::size_t misses) {
        if (misses <= slots_.size() / 2 || slots_.size() >= kMostSlots) return;
        std::vector<Entry> old(4 * slots_.size());
        old.swap(slots_);
        for (const Entry& entry : old) {
            if (entry.own != HashIndex::kNone) insert(entry);
        }
    }

    [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Entry); }

private:
    static constexpr std::size_t kMostSlots = std::size_t{1} << 20;

    [[nodiscard]] std::size_t slotOf(int actor, Id own, Id shared) const {
        const std::array key{static_cast<Id>(actor), own, shared};
        return hashOf(key) & (slots_.size() - 1);
    }

    std::vector<Entry> slots_{256}; // always a power of two
};

} // namespace lockstep::race
