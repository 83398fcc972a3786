#pragma once

#include <cstdint>
#include <vector>

#include "threads/lab/watched_lock.h"
#include "threads/labs/compaction/page_set.h"

namespace lockstep::threads {

// Who takes either lock, for lock_stat.
enum class ZoneSite : std::uint8_t { Allocate, Scan, PutBack, Split };

enum class CompactionCount : std::uint8_t {
    Faults,
    HugePages,
    ScannersMet,
    ContendedAborts,
    ReschedAborts,
    Interruptions,
    SpinTicks,
};

// The memory that allocators and faulters share. A page on neither list belongs to the thread that took it.
struct Zone {
    using Lock = WatchedLock<CompactionStep>;

    explicit Zone(const ZoneShape& ofShape)
        : shape(ofShape), lru(ofShape), free(ofShape), contents(static_cast<std::size_t>(ofShape.pages())) {}

    // One word stands for the page's 4 KiB. It is 0 while the page is not in use.
    std::uint64_t& contentsOf(int page) { return contents[static_cast<std::size_t>(page)]; }

    const ZoneShape shape;
    Lock lruLock{ZoneLockId::Lru};
    PageSet lru; // in use, and movable
    Lock zoneLock{ZoneLockId::Zone};
    PageSet free;
    std::vector<std::uint64_t> contents;
};

inline void spinFor(Zone::Lock& lock, ZoneSite site, Probe auto& probe) {
    probe.count(CompactionCount::SpinTicks, lock.lock(site, probe));
}

} // namespace lockstep::threads
