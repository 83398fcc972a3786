#pragma once

#include <cstdint>

// What the compaction lab's threads and its scene have to agree on.
namespace lockstep::threads {

enum class CompactionKind : std::uint8_t { Wait, Abort, Sync, FinishBlock };

enum class ZoneLockId : std::uint8_t { Lru, Zone };

// Why a scanner let go of a lock, or why a fault got no huge page.
enum class Cause : std::uint8_t { Interval, BlockDone, Contended, Resched, ScannersMet, Interrupted };

inline constexpr int kNoPage = -1;

enum class CompactionStep : std::uint8_t {
    Queued, // these two are WatchedLock's
    Locked,

    // Allocators. Each step ends with the unlock.
    Allocated, // value: the page taken from the free list; extra: the page given back. Either may be kNoPage.
    Listed,    // value: the page put on the LRU list; extra: the page taken off

    // Faulters. `other` is the lock, unless noted.
    Faulted,
    ScannedMovable, // value: the last page seen; extra: pages isolated so far; other: pages seen in this step
    ScannedFree,    // the same, going down
    Unlocked,       // value: the Cause
    Aborted,        // and unlocked, if it held the lock. value: the Cause
    Rescheduled,
    TrylockFailed,
    Copied,      // value: how many pages
    Relinked,    // and unlocked. value: pages in their new places; extra: pages put back where they were
    NoBlock,     // and unlocked. value: 1 if it also gave back its spare destinations; extra: pages freed
    GotHugePage, // and unlocked. value: the block; extra: pages freed
    FellBack,    // value: the Cause
    Split,       // and unlocked. value: the seed for splitHugePage(); extra: the block
    FreedRest,   // and unlocked
};

struct ZoneShape {
    CompactionKind kind = CompactionKind::Wait;
    int threads = 0;
    int faulters = 0; // the last threads
    int blocks = 0;
    int blockPages = 0;
    int usedPercent = 0;
    int unlockPages = 0;
    std::int64_t slicePages = 0; // 0 if need_resched is never raised

    [[nodiscard]] int pages() const { return blocks * blockPages; }
    [[nodiscard]] int allocators() const { return threads - faulters; }
    [[nodiscard]] bool isFaulter(int thread) const { return thread >= allocators(); }
};

} // namespace lockstep::threads
