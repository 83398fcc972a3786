#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <random>
#include <vector>

#include "threads/recording/event.h"

namespace lockstep::threads {

// Runs real threads one transition at a time. Each is parked until it is released, and only one runs
// at once, so the order of events is exact and the same seed gives the same run.
//
// Time is counted in steps here: it stands still between them, and durations only weigh whose turn is likely.
class Pacer {
public:
    static constexpr Ticks kStep = 250;           // what one step counts as, in nanoseconds
    static constexpr Ticks kLongest = 40 * kStep; // longer durations are cut to this

    Pacer(int threads, std::uint32_t seed);

    // ---- For the controlling thread

    // Lets the thread run to its next transition, cutting short any work. Nothing if it has to wait.
    std::optional<Event> release(int thread);

    // Releases a random thread among those that can move. Nothing if none can.
    std::optional<Event> releaseAny();

    // From now on threads run free and record nothing, so that they can finish.
    void letGo();

    // ---- For the paced threads

    void begin(int thread) { park(thread); }
    void record(const Event& event);
    void park(int thread);
    void sleepWhile(int thread, const WaitWord& word, std::uint32_t value);
    void wake(const WaitWord& word, bool all);
    bool due(Ticks deadline);
    Ticks now() const;
    Ticks vary(Ticks duration); // somewhere round it, so that threads do not march in step
    bool running() const;

private:
    struct Thread {
        std::condition_variable released;
        bool parked = false;
    };
    struct Sleeper {
        int thread;
        const WaitWord* word;
    };

    std::optional<Event> run(int thread, bool hurry);
    bool parkLocked(int thread, std::unique_lock<std::mutex>& lock);
    [[nodiscard]] bool asleep(int thread) const;

    mutable std::mutex mutex_;
    std::condition_variable parkedAgain_;
    std::deque<Thread> threads_;
    std::vector<Sleeper> sleepers_; // oldest first, the order in which a futex wakes them
    std::optional<Event> event_;
    std::optional<Ticks> nextDeadline_;
    std::mt19937 random_;
    Ticks now_ = 0;
    bool hurry_ = false;
    bool free_ = false;
};

} // namespace lockstep::threads
