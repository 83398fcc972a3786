#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "threads/sync/guard.h"
#include "threads/sync/sleeping_mutex.h"

namespace lockstep::threads {

struct Write {
    int sector = 0;
    std::uint32_t serial = 0;
    std::int64_t issuedAt = 0; // in the modelled CPU's ticks

    auto operator<=>(const Write&) const = default;
};

// dm-crypt's write_tree, and the limit on writes in flight. Many threads insert, and one takes.
class WriteQueue {
public:
    using Tree = std::set<Write>; // a red-black tree, as in Linux

    struct Insertion {
        std::uint32_t turn;
        bool wokeWriter;
    };
    struct Haul {
        std::uint32_t turn;
        Tree writes;
    };

    explicit WriteQueue(int depth) : depth_(static_cast<std::uint32_t>(depth)) {}

    // The serial number of a new write. If the queue is full, it rests a while and gives nothing.
    std::optional<std::uint32_t> begin(Probe auto& probe) {
        // Acquire and release on `begun`: we must see at least the completions that made room for the last
        // write, or the difference could step over the depth. Both counts may wrap.
        std::uint32_t serial = begun_.load(std::memory_order_acquire);
        for (;;) {
            const std::uint32_t completed = completed_.load(std::memory_order_relaxed);
            if (serial - completed == depth_) {
                probe.restWhile(completed_, completed);
                return std::nullopt;
            }
            if (begun_.compare_exchange_weak(serial, serial + 1, std::memory_order_acq_rel,
                                             std::memory_order_acquire))
                return serial;
        }
    }

    Insertion insert(const Write& write, Probe auto& probe) {
        Tree node{write}; // allocated outside the lock
        const Guard guard(lock_, tag_, Site::Insert, probe);
        tree.merge(node);
        const bool wakes = std::exchange(writerSleeps, false);
        if (wakes) wakeup.store(true, std::memory_order_relaxed);
        return {turn_++, wakes};
    }

    // Takes the whole tree. If it is empty the writer must sleep: that is decided under the lock, so the
    // next insert cannot fail to wake it.
    Haul take(Probe auto& probe) {
        const Guard guard(lock_, tag_, Site::Take, probe);
        writerSleeps = tree.empty();
        return {turn_++, std::exchange(tree, {})};
    }

    void complete(Probe auto& probe) {
        completed_.fetch_add(1, std::memory_order_relaxed);
        probe.wakeOne(completed_);
    }

    // Only while no thread is running.
    [[nodiscard]] std::uint32_t turn() const { return turn_; }
    [[nodiscard]] std::uint32_t begun() const { return begun_.load(); }
    [[nodiscard]] std::uint32_t completed() const { return completed_.load(); }

    Tree tree;                       // under the lock
    bool writerSleeps = true;        // under the lock
    std::atomic<bool> wakeup{false}; // for the modelled CPU's next tick to collect

private:
    enum class Site : std::uint8_t { Insert, Take };

    SleepingMutex lock_; // the writer may have preempted the encryptor that holds it, so it must not spin
    LockTag tag_{0};
    std::uint32_t turn_ = 0;
    const std::uint32_t depth_;
    alignas(kCacheLine) std::atomic<std::uint32_t> begun_{0};
    WaitWord completed_{0};
};

} // namespace lockstep::threads
