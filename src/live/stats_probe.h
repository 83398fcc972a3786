#pragma once

#include <sched.h>

#include "live/none_probe.h"

namespace lockstep {

// Full speed, with per-thread counts and histograms: lock_stat as Linux defines it.
class StatsProbe : public NoneProbe {
public:
    using NoneProbe::NoneProbe;

    void progress(std::uint64_t operations) { stats().operations.set(operations); }
    void waited(Ticks duration) { file(stats().otherWaits, duration); }

    void acquiring(LockTag& tag, int site) {
        tag_ = &tag;
        site_ = static_cast<std::uint8_t>(site);
        waitingSince_ = 0;
    }

    // Only the first call of an acquisition counts, so a lock may call it from its loop.
    void contended() {
        if (waitingSince_ != 0) return;
        waitingSince_ = now();
        ThreadStats::Lock& lock = stats().locks[tag_->lockClass];
        lock.waiterSites[site_].add();
        lock.holderSites[tag_->lastSite.load(std::memory_order_relaxed)].add();
        if (lastTakenElsewhere(*tag_, sched_getcpu())) lock.conBounces.add();
    }

    Hold acquired(LockTag& tag) {
        const Ticks time = now();
        ThreadStats::Lock& lock = stats().locks[tag.lockClass];
        if (waitingSince_ != 0) {
            lock.waits.add(elapsed(waitingSince_, time));
            file(stats().lockWaits, elapsed(waitingSince_, time));
        }
        const int cpu = sched_getcpu();
        if (lastTakenElsewhere(tag, cpu)) lock.acqBounces.add();

        // Relaxed: the lock orders these, and a waiter's glance at them is only a statistic.
        const std::uint32_t turn = tag.turn.load(std::memory_order_relaxed);
        tag.turn.store(turn + 1, std::memory_order_relaxed);
        tag.lastCpu.store(static_cast<std::int16_t>(cpu), std::memory_order_relaxed);
        tag.lastSite.store(site_, std::memory_order_relaxed);
        return {time, turn};
    }

    void releasing(LockTag& tag, Hold hold) { recordHold(tag, hold, now()); }

protected:
    void recordHold(const LockTag& tag, Hold hold, Ticks until) {
        stats().locks[tag.lockClass].holds.add(elapsed(hold.since, until));
    }

private:
    // A thread that migrates can see the counter step back by a few ticks.
    static Ticks elapsed(Ticks from, Ticks to) { return to > from ? to - from : 0; }

    static bool lastTakenElsewhere(const LockTag& tag, int cpu) {
        const int last = tag.lastCpu.load(std::memory_order_relaxed);
        return last != kNobody && last != cpu;
    }

    void file(ThreadStats::Buckets& buckets, Ticks duration) const {
        buckets[Histogram::bucketOf(static_cast<std::uint64_t>(clock().toNanoseconds(duration)))].add();
    }

    LockTag* tag_ = nullptr;
    Ticks waitingSince_ = 0;
    std::uint8_t site_ = 0;
};

} // namespace lockstep
