#pragma once

#include "race/hardware/host_memory.h"
#include "race/hardware/standstill.h"
#include "race/machine/interpreter.h"

namespace lockstep::race {

// An arena's `ending` is one more than a FaultKind, or this.
inline constexpr std::uint8_t kUnfinished = 0xff;

// How a round that is over has ended; 0 if every thread finished.
std::uint8_t endingOf(const Arena& arena);

// What one real thread does in a round: a scenario's thread, or RCU's callbacks.
class Racer {
public:
    // What all of them share.
    struct Track {
        const Program& program;
        State start;
        int threads;  // RCU's included
        bool crowded; // they outnumber the CPUs
        Standstill standstill;
        std::atomic<bool> stopping{false};
    };

    Racer(Track& track, int number);

    // Runs its part, and then leaves the round. Rounds are numbered alike by every thread.
    void run(Arena& arena, std::uint32_t round);
    // One turn of any loop that waits for the others; `turns` starts at 0.
    void pause(int& turns) const;

private:
    void runThread();
    void runCallbacks();
    bool runCallback(const Deferred& entry);
    // Each gives false once this thread's part in the round is over.
    bool runToEnd();
    bool watch(bool blocked);
    bool fail();
    bool failInStep();
    bool end(std::uint8_t ending);

    void jitter();
    std::uint32_t random();
    [[nodiscard]] bool changedMemory() const;

    Track& track_;
    int number_;
    Task task_;
    Outcome outcome_;
    std::int64_t fuel_ = 0;
    HostMemory memory_;
    Interpreter<HostMemory> interpreter_;
    std::uint64_t seed_;

    Arena* arena_ = nullptr;
    std::uint32_t round_ = 0;
    std::uint32_t pauses_ = 0; // a bit for each step, going round, after which it dawdles

    // Since the thread began to wait or to loop.
    struct Vigil {
        int turns = 0;
        int laps = 0; // that proved nothing
        int nextSnapshot = 0;
        bool changed = true;
        bool reported = false;
        std::uint32_t seen = 0;
    } vigil_;
    Task snapshot_;
};

} // namespace lockstep::race
