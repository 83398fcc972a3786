#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>

#include "threads/runtime/bare_probe.h"
#include "threads/runtime/handshake.h"
#include "threads/runtime/seat.h"

namespace lockstep::threads {

// Full speed, recording nothing: transitions compile away. It owns the thread's waiting and its time,
// so that every wait can be ended.
class NoneProbe : public BareProbe {
public:
    explicit NoneProbe(Seat& seat)
        : BareProbe(seat.index),
          seat_(&seat),
          signal_(&seat.handshake->signal()),
          clock_(Clock::instance()) {}

    // True at first, and whenever a stop, a pause or a changed setting awaits the next running().
    [[nodiscard]] bool disturbed() const { return signal_->load(std::memory_order_relaxed) != answered_; }

    // Call where the thread's state is whole: a pause happens here. False once it should stop.
    [[nodiscard]] bool running() {
        if (!disturbed()) [[likely]]
            return true;
        answered_ = seat_->handshake->attend();
        return answered_ != 0;
    }

    // Whether a long operation should cut itself short and get to running(), as for a pending signal.
    [[nodiscard]] bool interrupted() const { return disturbed(); }

    void spin() {
        if (disturbed()) [[unlikely]] {
            giveWay(); // the thread ahead of us must run before anyone can stop
        } else {
            cpuRelax();
        }
    }

    void restWhile(const WaitWord& word, std::uint32_t value) { rest(word, value, kLongestRest); }

    void restUntil(const WaitWord& word, std::uint32_t value, Ticks deadline) {
        const Ticks time = now();
        if (time >= deadline) return;
        const std::chrono::nanoseconds left(static_cast<std::int64_t>(clock_.toNanoseconds(deadline - time)));
        rest(word, value, std::min(left, kLongestRest));
    }

    [[nodiscard]] Ticks now() const { return clock_.now(); }
    [[nodiscard]] Ticks ticks(std::int64_t ns) const { return clock_.fromNanoseconds(ns); }
    [[nodiscard]] bool due(Ticks deadline) const { return now() >= deadline; }

    // The CPU time that this thread has used. It costs a system call.
    [[nodiscard]] static std::uint64_t cpuNanoseconds() {
        timespec used{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        return static_cast<std::uint64_t>(used.tv_sec * std::nano::den + used.tv_nsec);
    }

    // Keeps the CPU busy for that long.
    void work(Ticks duration) {
        if (duration != 0) busyFor(duration);
    }

    void count(auto which, std::uint64_t amount = 1) {
        stats().counts[static_cast<std::size_t>(which)].add(amount);
    }

protected:
    // Returns the last clock reading.
    Ticks busyFor(Ticks duration) {
        // The fences keep the compiler from moving the caller's memory accesses across the work.
        std::atomic_signal_fence(std::memory_order_seq_cst);
        Ticks time = now();
        for (const Ticks end = time + duration; time < end;) time = now();
        std::atomic_signal_fence(std::memory_order_seq_cst);
        return time;
    }

    [[nodiscard]] Seat& seat() const { return *seat_; }
    [[nodiscard]] ThreadStats& stats() const { return seat_->stats; }
    [[nodiscard]] const Clock& clock() const { return clock_; }

private:
    // A nudge that comes just before the futex call is lost, so no rest is longer than this.
    static constexpr std::chrono::nanoseconds kLongestRest = std::chrono::milliseconds(20);

    void rest(const WaitWord& word, std::uint32_t value, std::chrono::nanoseconds limit) {
        seat_->restingOn.store(&word);
        // A rest may outlast any pause, so it has to join them. The signal is left for running() to answer.
        if (!seat_->handshake->attendAsleep()) futexWait(word, value, limit);
        seat_->restingOn.store(nullptr, std::memory_order_relaxed);
    }

    Seat* seat_;
    const std::atomic<std::uint32_t>* signal_;
    std::uint32_t answered_ = 0;
    Clock clock_;
};

} // namespace lockstep::threads
