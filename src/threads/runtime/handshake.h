#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>

#include "base/transition.h"

namespace lockstep::threads {

// How free-running threads are told to stop, to pause, or that a setting has changed.
// It costs them one load of a line that is almost never written.
class Handshake {
public:
    using Duration = std::chrono::steady_clock::duration;

    explicit Handshake(int threads) : threads_(threads) {}

    // Changes whenever the threads should call attend(). Never 0.
    [[nodiscard]] const std::atomic<std::uint32_t>& signal() const { return signal_; }

    // For a thread at a point where its state is whole: joins a pause if one is wanted.
    // Returns the signal that it has now answered, or 0 if it should stop.
    std::uint32_t attend();

    // For a thread about to sleep. It sleeps through the pause too, so that it is woken afterwards rather
    // than left behind a spinner until the time slice ends. Returns whether there was a pause.
    bool attendAsleep();

    void raise() { signal_.fetch_add(1, std::memory_order_release); }
    void stop();

    // The last thread to arrive runs `action` while the others wait, so the caller need not be scheduled
    // for the pause to end. Returns false if a pause is already under way.
    bool requestPause(std::function<void()> action);
    [[nodiscard]] bool pausePending() const { return finished_.load() != wanted_.load(); }
    [[nodiscard]] Duration timePaused() const;

private:
    void joinPause(std::uint32_t round, bool asleep);

    alignas(kCacheLine) std::atomic<std::uint32_t> signal_{1};

    alignas(kCacheLine) std::atomic<bool> stopping_{false};
    std::atomic<std::uint32_t> wanted_{0};
    WaitWord finished_{0};

    mutable std::mutex mutex_;
    int threads_;
    int arrived_ = 0;
    bool anyAsleep_ = false;
    std::function<void()> action_;
    std::chrono::steady_clock::time_point firstArrival_;
    Duration timePaused_{};
};

// One round of a wait by a thread that has been asked to hurry. The thread that it waits for may need this
// CPU, and yielding is only a hint to the scheduler, so every so often this sleeps instead.
void giveWay();

} // namespace lockstep::threads
