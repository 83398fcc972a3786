#include "threads/runtime/handshake.h"

#include <thread>
#include <utility>

#include "host/clock.h"
#include "host/futex.h"

namespace lockstep::threads {

std::uint32_t Handshake::attend() {
    // Read first: a request that comes later changes the signal again, and so is not missed.
    const std::uint32_t answered = signal_.load(std::memory_order_acquire);
    if (const std::uint32_t round = wanted_.load(); round != finished_.load()) joinPause(round, false);
    return stopping_.load() ? 0 : answered;
}

bool Handshake::attendAsleep() {
    const std::uint32_t round = wanted_.load();
    if (round == finished_.load() || stopping_.load()) return false;
    joinPause(round, true);
    return true;
}

void Handshake::joinPause(std::uint32_t round, bool asleep) {
    {
        const std::scoped_lock lock(mutex_);
        if (stopping_.load()) return;
        if (arrived_++ == 0) firstArrival_ = std::chrono::steady_clock::now();
        if (arrived_ == threads_) {
            action_();
            arrived_ = 0;
            timePaused_ += std::chrono::steady_clock::now() - firstArrival_;
            finished_.store(round);
            if (std::exchange(anyAsleep_, false)) futexWake(finished_, threads_);
            return;
        }
        anyAsleep_ = anyAsleep_ || asleep;
    }
    // Spinning first lets threads with a CPU each leave together, as a capture needs.
    constexpr int kSpins = 200;
    for (int spins = 0; finished_.load() != round && !stopping_.load();) {
        if (asleep) {
            futexWait(finished_, round - 1, std::chrono::milliseconds(10)); // the timeout is for a stop
        } else if (spins < kSpins) {
            ++spins;
            cpuRelax();
        } else {
            giveWay();
        }
    }
}

void Handshake::stop() {
    {
        // Under the mutex, so that no thread leaves a pause while its action is running.
        const std::scoped_lock lock(mutex_);
        if (arrived_ > 0 && !stopping_.load())
            timePaused_ += std::chrono::steady_clock::now() - firstArrival_;
        stopping_.store(true);
    }
    raise();
}

bool Handshake::requestPause(std::function<void()> action) {
    {
        const std::scoped_lock lock(mutex_);
        if (pausePending() || stopping_.load()) return false;
        action_ = std::move(action);
        wanted_.fetch_add(1);
    }
    raise();
    return true;
}

Handshake::Duration Handshake::timePaused() const {
    const std::scoped_lock lock(mutex_);
    const bool underWay = arrived_ > 0 && !stopping_.load();
    return underWay ? timePaused_ + (std::chrono::steady_clock::now() - firstArrival_) : timePaused_;
}

void giveWay() {
    constexpr unsigned kYieldsPerSleep = 64;
    thread_local unsigned calls = 0;
    if (++calls % kYieldsPerSleep == 0) {
        std::this_thread::sleep_for(std::chrono::microseconds(20));
    } else {
        std::this_thread::yield();
    }
}

} // namespace lockstep::threads
