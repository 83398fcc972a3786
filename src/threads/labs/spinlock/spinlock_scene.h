#pragma once

#include <cstdint>
#include <vector>

#include "threads/recording/scene.h"
#include "threads/sync/lock_step.h"

namespace lockstep::threads {

enum class LockKind : std::uint8_t { Tas, Ttas, Ticket, Mcs, Qspinlock, Mutex };

constexpr bool isFifo(LockKind kind) {
    return kind == LockKind::Ticket || kind == LockKind::Mcs || kind == LockKind::Qspinlock;
}

// Who holds the lock and who waits where.
//
// An event's `extra` is the number of its acquisition, from 1, read from the data that the lock protects.
// Until annotate() has copied it back, the events before the acquisition have 0 there.
class SpinlockScene final : public Scene {
public:
    enum class Phase : std::uint8_t {
        Outside,
        Arrived, // has found the lock taken, and has no place in any queue yet
        SawFree, // about to swap (TTAS), or woken and about to try again (mutex)
        HasNode, // about to join the qspinlock's queue
        Pending,
        Unlinked, // is the tail or behind it, but its predecessor cannot see it yet
        Queued,
        Head,
        Cleared, // the head has seen the word clear
        Asleep,
        Holding,
    };

    struct Thread {
        Phase phase = Phase::Outside;
        std::int64_t ticket = 0;
        std::int64_t arrival = 0; // orders the waiters by when they came
        int overtaken = 0;        // times in this wait that a later arrival went first
        int predecessor = kNobody;
        int next = kNobody;     // its node's link
        bool granted = false;   // its node's flag
        bool needsNext = false; // a holder that cannot go on without its successor's link
    };

    SpinlockScene(LockKind kind, int threads, std::int64_t turns)
        : kind_(kind), threads_(static_cast<std::size_t>(threads)), turns_(turns) {}

    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<SpinlockScene>(*this);
    }
    void apply(const Event& event) override;
    [[nodiscard]] std::string narrate(const Event& event) const override;
    [[nodiscard]] std::string whyWaiting(int index) const override;
    [[nodiscard]] int threads() const override { return static_cast<int>(threads_.size()); }
    [[nodiscard]] Lane lane(int index) const override;
    [[nodiscard]] bool routine(const Event& event) const override;

    void annotate(Trace& trace) const override;
    [[nodiscard]] Fit fit(const Event& event, std::span<const Event> upcoming) const override;
    [[nodiscard]] std::int64_t watched() const override { return word(); }
    [[nodiscard]] std::optional<std::int64_t> sighting(const Event& event) const override;

    [[nodiscard]] LockKind kind() const { return kind_; }
    [[nodiscard]] const Thread& thread(int index) const {
        return threads_.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] int holder() const { return holder_; }
    [[nodiscard]] int pending() const { return pending_; }
    [[nodiscard]] int tail() const { return tail_; }
    [[nodiscard]] const std::vector<int>& queue() const { return queue_; } // next to be served first
    [[nodiscard]] std::uint32_t word() const;                              // of the one-word locks
    [[nodiscard]] std::uint32_t nowServing() const;
    [[nodiscard]] std::uint32_t nextTicket() const;
    [[nodiscard]] std::vector<int> overtakenBy(int winner) const;

private:
    Thread& at(int index) { return threads_.at(static_cast<std::size_t>(index)); }
    void acquire(int winner);
    [[nodiscard]] bool allows(const Event& event) const;

    LockKind kind_;
    std::vector<Thread> threads_;
    std::vector<int> queue_;
    std::int64_t turns_; // acquisitions so far
    std::int64_t arrivals_ = 0;
    int holder_ = kNobody;
    int pending_ = kNobody;
    int tail_ = kNobody;
    int strayPending_ = 0; // threads that set the pending bit too late, and have yet to clear it
    bool marked_ = false;  // the mutex's "somebody may be asleep"
};

} // namespace lockstep::threads
