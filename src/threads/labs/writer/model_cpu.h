#pragma once

#include <array>
#include <cstdint>

namespace lockstep::threads {

// A model of one CPU under a kernel with no forced preemption: a fair scheduler with Linux's weights, the
// timer tick, the soft-lockup watchdog and an audio task's deadlines. A user thread cannot keep a real CPU,
// so here a thread runs only while the model says that it is current.
//
// Time is counted in ticks of work, so nothing here depends on the host. Only the current task's thread
// touches the model. The scene keeps a copy, and makes the same calls.
class ModelCpu {
public:
    static constexpr int kWriter = 0;
    static constexpr int kAudio = 1;
    static constexpr int kFirstHog = 2;
    static constexpr int kMostHogs = 6;
    static constexpr int kMostTasks = kFirstHog + kMostHogs;

    static constexpr std::int64_t kNormalWeight = 1024; // nice 0
    static constexpr std::int64_t kHighWeight = 88761;  // nice -20

    struct Rules {
        int hogs = 1; // at least one, so that the CPU is never idle
        bool highPriority = false;
        std::int64_t slice = 1;
        std::int64_t watchdog = 5;
        std::int64_t audioPeriod = 1;
        std::int64_t audioTicks = 1;

        [[nodiscard]] int tasks() const { return kFirstHog + hogs; }
        [[nodiscard]] std::int64_t checkEvery() const { return watchdog / 5; } // 4 s of 20 in Linux
    };

    // What a tick brought, as bits.
    enum News : std::uint8_t { WriterWoke = 1, FlagRaised = 2, AudioDue = 4, Missed = 8, Lockup = 16 };

    explicit ModelCpu(const Rules& rules);

    // The current task has worked for one tick. `wakeWriter` is a wake-up that came from another CPU.
    int tick(bool wakeWriter);

    // Both return the task that is current now, which after schedule() may be the same.
    int schedule();
    int sleep();

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] int current() const { return current_; }
    [[nodiscard]] bool runnable(int task) const { return of(task).runnable; }
    [[nodiscard]] int placeOf(int task) const; // among those who wait for the CPU; 0 is next
    [[nodiscard]] bool needResched() const { return needResched_; }
    [[nodiscard]] bool lockedUp() const { return lockedUp_; }
    [[nodiscard]] std::int64_t now() const { return now_; }
    [[nodiscard]] std::int64_t held() const { return held_; } // since another task last ran
    [[nodiscard]] std::int64_t sinceSchedule() const { return sinceSchedule_; }
    [[nodiscard]] std::int64_t audioLeft() const { return audioLeft_; }
    [[nodiscard]] std::int64_t untilDeadline() const {
        return rules_.audioPeriod - now_ % rules_.audioPeriod;
    }

private:
    struct Task {
        std::int64_t vruntime = 0; // its ticks, scaled down by its weight
        bool runnable = false;
    };

    // So that a tick is a whole number at either weight.
    static constexpr std::int64_t kScale = kNormalWeight * kHighWeight;

    [[nodiscard]] Task& of(int task) { return tasks_.at(static_cast<std::size_t>(task)); }
    [[nodiscard]] const Task& of(int task) const { return tasks_.at(static_cast<std::size_t>(task)); }
    [[nodiscard]] bool precedes(int first, int second) const;
    [[nodiscard]] int mostDeserving() const;
    void wake(int task);
    int checkAudio();
    int checkWatchdog();

    Rules rules_;
    std::array<Task, kMostTasks> tasks_{};
    int current_ = kFirstHog;
    bool needResched_ = false;
    bool lockedUp_ = false;
    std::int64_t now_ = 0;
    std::int64_t held_ = 0;
    std::int64_t sinceSchedule_ = 0;
    std::int64_t audioLeft_ = 0;
};

} // namespace lockstep::threads
