#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <limits>

#include "threads/runtime/histogram.h"

namespace lockstep::threads {

// Written by one thread and read by any, so it needs no read-modify-write instruction.
class Count {
public:
    [[nodiscard]] std::uint64_t get() const { return value_.load(std::memory_order_relaxed); }
    void set(std::uint64_t value) { value_.store(value, std::memory_order_relaxed); }
    void add(std::uint64_t amount = 1) { set(get() + amount); }

private:
    std::atomic<std::uint64_t> value_{0};
};

struct Durations { // in ticks
    Count count;
    Count min;
    Count max;
    Count total;

    void add(std::uint64_t ticks) {
        if (ticks < min.get() || count.get() == 0) min.set(ticks);
        if (ticks > max.get()) max.set(ticks);
        total.add(ticks);
        count.add();
    }
};

// One thread's statistics. They are merged when read, so threads share no cache line for them.
struct ThreadStats {
    static constexpr std::size_t kLockClasses = 12; // the deepest RCU tree has 10 levels
    static constexpr std::size_t kSites = 4;
    static constexpr std::size_t kCounts = 12;

    struct Lock {
        Durations waits;
        Durations holds;
        Count conBounces;
        Count acqBounces;
        std::array<Count, kSites> waiterSites;
        std::array<Count, kSites> holderSites;
    };
    using Buckets = std::array<Count, Histogram::kBuckets>;

    Count operations;
    std::array<Count, kCounts> counts; // whatever else the lab counts
    std::array<Lock, kLockClasses> locks;
    Buckets lockWaits;
    Buckets otherWaits; // for something that is no lock, such as a grace period
};

} // namespace lockstep::threads
