#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "race/program/address.h"
#include "race/program/instruction.h"

namespace lockstep::race {

// One call on a task's stack.
struct Frame {
    int pc;   // in a caller's frame, the call instruction
    int base; // where the frame's registers begin in Task::words

    bool operator==(const Frame&) const = default;
};

struct HeldLock {
    Address address;
    LockKind kind;

    auto operator<=>(const HeldLock&) const = default;
};

// Stands for "no entry" of RCU's queue, and is greater than any real position in it.
inline constexpr int kNoBlockedEntry = std::numeric_limits<int>::max();

// The private state of something that runs code: a thread, an interrupt handler, an RCU callback, SETUP or
// FINALLY. No other task can see it.
struct Task {
    enum class Status : std::uint8_t {
        Unstarted,
        Parked,   // it stands just before its next step
        Spinning, // it is in an endless loop that has no step in it
        Finished
    };

    Status status = Status::Unstarted;
    bool masked = false;        // it has turned interrupts off
    int sections = 0;           // how many RCU read sections it is nested in
    int sectionStart = 0;       // the length of RCU's queue when the outermost of them began
    int awaitedEntry = -1;      // the entry of RCU's queue that its synchronize_rcu() waits for
    std::vector<HeldLock> held; // sorted, so that the order of locking does not make two states differ
    std::vector<Frame> frames;
    std::vector<std::int64_t> words;   // for each frame, its registers and then its arrays and structs
    std::vector<std::int64_t> results; // a litmus test's registers, once the thread has finished

    [[nodiscard]] bool running() const { return status == Status::Parked || status == Status::Spinning; }
    [[nodiscard]] int pc() const { return frames.back().pc; }
    [[nodiscard]] std::int64_t read(Register reg) const {
        return reg == kNoRegister ? 0 : words.begin()[frames.back().base + reg];
    }
    // The address at which the instruction acts: a + n.
    [[nodiscard]] Address target(const Instruction& in) const {
        if (in.a == kNoRegister) return in.n;
        return in.n == 0 ? read(in.a) : advance(read(in.a), in.n);
    }
    // This entry of RCU's queue and all later ones must wait for the task to leave its read section.
    [[nodiscard]] int firstBlockedEntry() const { return sections > 0 ? sectionStart : kNoBlockedEntry; }

    bool operator==(const Task&) const = default;
};

} // namespace lockstep::race
