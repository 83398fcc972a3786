#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "threads/runtime/handshake.h"
#include "threads/runtime/pacer.h"
#include "threads/runtime/seat.h"
#include "threads/runtime/tally.h"

namespace lockstep::threads {

// A set of worker threads, from their common start to their end. One controlling thread uses it.
class Crew {
public:
    struct Plan {
        ProbeKind probe = ProbeKind::Stats;
        std::vector<std::optional<int>> cpus; // for each thread, where to pin it
        bool lowPriority = false;
        std::uint32_t seed = 1;
    };

    // Runs until its probe says to stop, and returns its number of operations.
    using Body = std::function<std::uint64_t(Seat&)>;

    Crew(const Plan& plan, Body body);
    ~Crew() { stop(); }
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    // Returns once every thread has ended.
    void stop();

    // Makes the threads look at their settings again.
    void disturb();

    // Has `action` run soon, while every thread is at a point where its state is whole.
    // False if an earlier pause is still to come.
    bool requestPause(std::function<void()> action);
    [[nodiscard]] bool pausePending() const { return handshake_.pausePending(); }

    [[nodiscard]] Tally tally(std::span<const LockClass> classes) const;
    [[nodiscard]] double seconds() const; // less the time spent in pauses
    [[nodiscard]] bool pinningFailed() const { return pinningFailed_.load(); }
    [[nodiscard]] int size() const { return static_cast<int>(seats_.size()); }
    [[nodiscard]] Seat& seat(int thread) { return *seats_.at(static_cast<std::size_t>(thread)); }
    [[nodiscard]] Pacer& pacer() { return pacer_; }

private:
    using TimePoint = std::chrono::steady_clock::time_point;

    void work(Seat& seat, std::optional<int> cpu, bool lowPriority);
    void openGate(std::uint32_t verdict);
    void nudgeResters();

    Handshake handshake_;
    Pacer pacer_;
    Body body_;
    std::vector<std::unique_ptr<Seat>> seats_;
    std::vector<std::thread> threads_;
    WaitWord ready_{0};
    WaitWord gate_{0};
    std::atomic<bool> pinningFailed_{false};
    TimePoint started_;
    std::optional<TimePoint> stopped_;
};

} // namespace lockstep::threads
