#pragma once

#include <vector>

#include "race/machine/fault.h"
#include "race/program/instruction.h"

namespace lockstep::race {

struct Frame {
    int pc;   // a caller stands at its call
    int base; // of its words

    bool operator==(const Frame&) const = default;
};

struct HeldLock {
    Address address;
    LockKind kind;

    auto operator<=>(const HeldLock&) const = default;
};

// What runs code: a thread, an interrupt handler, an RCU callback, SETUP or FINALLY.
struct Task {
    enum class Status : std::uint8_t {
        Unstarted,
        Parked,   // before its next step
        Spinning, // in an endless loop that has no step in it
        Finished
    };

    Status status = Status::Unstarted;
    bool masked = false;        // it has turned interrupts off
    int sections = 0;           // how deep it is in RCU read sections
    int since = 0;              // its section holds up the entries of RCU's queue from this one on
    int ticket = -1;            // the entry that its synchronize_rcu() waits for
    std::vector<HeldLock> held; // sorted
    std::vector<Frame> frames;
    std::vector<std::int64_t> words;
    std::vector<std::int64_t> results; // a litmus test's registers, once the thread has finished

    [[nodiscard]] bool running() const { return status == Status::Parked || status == Status::Spinning; }
    [[nodiscard]] int pc() const { return frames.back().pc; }
    [[nodiscard]] std::int64_t read(Register reg) const {
        return reg == kNoRegister ? 0 : words.begin()[frames.back().base + reg];
    }
    // Where the instruction at pc() acts.
    [[nodiscard]] Address target(const Instruction& in) const {
        if (in.a == kNoRegister) return in.n;
        return in.n == 0 ? read(in.a) : advance(read(in.a), in.n);
    }

    bool operator==(const Task&) const = default;
};

// Why a task cannot take its next step yet.
enum class Wait : std::uint8_t { Nothing, Buffer, Word, Grace };

// What came of an attempt to step.
struct Outcome {
    enum class Kind : std::uint8_t { Stepped, Blocked, Faulted, Cut };

    Kind kind = Kind::Stepped;
    Wait wait = Wait::Nothing;
    Limit limit = Limit::Work;
    Fault fault;

    // What the step did.
    int pc = -1; // none, if a task only started or spun
    Address address = 0;
    std::int64_t before = 0;
    std::int64_t after = 0;
    std::int64_t result = 0;
    bool forwarded = false; // the value came from the CPU's own store buffer
    bool buffered = false;
    bool started = false;
    bool closed = false; // a read section

    // For the search, which remembers steps by the CPU's own state and memory's.
    int grace = -1;       // the entry of RCU's queue that it needed, and removed if it stepped
    bool wide = false;    // it looked at the other CPUs in some other way
    bool looped = false;  // it may be part of a cycle
    bool managed = false; // it made, filled or retired an object on the way

    [[nodiscard]] bool fine() const { return kind == Kind::Stepped; }

    // These return false, for their callers to pass on.
    bool fail(Cause cause, Address where = 0) {
        kind = Kind::Faulted;
        fault.cause = cause;
        fault.address = where;
        return false;
    }
    bool block(Wait on) {
        kind = Kind::Blocked;
        wait = on;
        return false;
    }
    bool cut(Limit by) {
        kind = Kind::Cut;
        limit = by;
        return false;
    }
};

} // namespace lockstep::race
