#pragma once

#include <atomic>

#include "threads/sync/probe.h"
#include "threads/sync/rcu_step.h"

namespace lockstep::threads {

// A sleeping reader-writer lock in one word, for any number of readers and one writing thread.
// Even readers write to the word, so its cache line moves at every read: the cost that RCU removes.
// A waiting writer shuts out new readers. Otherwise a steady stream of them would starve it.
class RwLock {
public:
    static constexpr std::uint32_t kWriter = 1U << 31; // waiting or inside; the bits below count readers

    void readLock(Probe auto& probe) {
        std::uint32_t seen = word_.load(std::memory_order_relaxed);
        for (;;) {
            if ((seen & kWriter) != 0) {
                probe.contended();
                probe.step(RcuStep::ReaderBlocked);
                while (((seen = word_.load(std::memory_order_relaxed)) & kWriter) != 0)
                    probe.restWhile(word_, seen);
            }
            // Acquire: pairs with writeUnlock().
            if (word_.compare_exchange_weak(seen, seen + 1, std::memory_order_acquire,
                                            std::memory_order_relaxed)) {
                return;
            }
        }
    }

    void readUnlock(Probe auto& probe) {
        // Release: our reads must be over before the writer may start.
        const std::uint32_t seen = word_.fetch_sub(1, std::memory_order_release);
        if (seen == kWriter + 1) probe.wakeAll(word_); // we were the last one in its way
    }

    void writeLock(Probe auto& probe) {
        // Acquire, here and below: pairs with readUnlock().
        std::uint32_t seen = word_.fetch_add(kWriter, std::memory_order_acquire);
        if (seen != 0) {
            probe.contended();
            probe.step(RcuStep::WriterWaits);
            while ((seen = word_.load(std::memory_order_acquire)) != kWriter) probe.restWhile(word_, seen);
        }
        probe.step(RcuStep::WriteLocked);
    }

    void writeUnlock(Probe auto& probe) {
        // Release: readers must see the whole update.
        word_.store(0, std::memory_order_release);
        probe.note(RcuStep::WriteUnlocked);
        probe.wakeAll(word_);
        probe.endStep();
    }

    [[nodiscard]] std::uint32_t word() const { return word_.load(std::memory_order_relaxed); }

private:
    WaitWord word_{0};
};

} // namespace lockstep::threads
