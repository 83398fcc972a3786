#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/transition.h"

namespace lockstep::threads {

// The smallest RCU with an explicit read section. Each CPU counts its entries and exits, so the count is odd
// while it is inside. A grace period is over once every count that was odd at its start has moved.
//
// Unlike TreeRcu it needs nothing of a thread that is outside a section, so one that is parked there holds
// nobody up. The price is a full barrier in each readLock(), and a look at every CPU in each poll.
class EpochRcu {
public:
    using GracePeriod = std::vector<std::uint64_t>;

    explicit EpochRcu(int cpus) : cpus_(static_cast<std::size_t>(cpus)) {}

    // Sequentially consistent, as the unpublishing and the reader's loads must be too: then either the
    // grace period sees this reader, or this reader sees the unpublishing.
    void readLock(int cpu) { bump<std::memory_order_seq_cst>(cpu); }

    // Release: the section's reads come before a free by whoever sees the new count.
    void readUnlock(int cpu) { bump<std::memory_order_release>(cpu); }

    // Unpublish first.
    [[nodiscard]] GracePeriod begin() const {
        GracePeriod counts;
        for (const PerCpu& cpu : cpus_) counts.push_back(cpu.count.load());
        return counts;
    }

    [[nodiscard]] bool ended(const GracePeriod& counts) const {
        for (std::size_t cpu = 0; cpu < counts.size(); ++cpu) {
            if (counts[cpu] % 2 != 0 && cpus_[cpu].count.load() == counts[cpu]) return false;
        }
        return true;
    }

private:
    struct alignas(kCacheLine) PerCpu {
        std::atomic<std::uint64_t> count{0};
    };

    template <std::memory_order Order>
    void bump(int cpu) {
        std::atomic<std::uint64_t>& count = cpus_[static_cast<std::size_t>(cpu)].count;
        count.store(count.load(std::memory_order_relaxed) + 1, Order);
    }

    std::vector<PerCpu> cpus_;
};

} // namespace lockstep::threads
