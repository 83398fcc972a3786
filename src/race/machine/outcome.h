#pragma once

#include "race/machine/fault.h"
#include "race/machine/limit.h"

namespace lockstep::race {

// What a blocked actor waits for.
enum class Wait : std::uint8_t {
    Nothing, // it has nothing to do, or an interrupt has its CPU
    Buffer,  // its store buffer to drain
    Word,    // a lock, a semaphore or a completion
    Grace,   // an RCU grace period to end
};

// What came of one attempt to step.
struct Outcome {
    enum class Kind : std::uint8_t {
        Stepped,
        Blocked, // see `wait`
        Faulted, // see `fault`
        Cut,     // the run was cut off: see `limit`
    };

    Kind kind = Kind::Stepped;
    Wait wait = Wait::Nothing;
    Limit limit = Limit::Work;
    Fault fault;

    // What the step did, for narration.
    int pc = -1; // -1 if a task only started or spun
    Address address = 0;
    std::int64_t before = 0; // the word at that address
    std::int64_t after = 0;
    std::int64_t result = 0;    // what the operation returned
    bool forwarded = false;     // a load took its value from the CPU's own store buffer
    bool buffered = false;      // the step put something in that buffer
    bool started = false;       // it was the task's first step
    bool closedSection = false; // other CPUs can now see that an RCU read section has ended

    // What the search needs to know. It assumes that a step depends only on its own CPU and on shared memory,
    // and the first two fields report the exceptions.
    int rcuEntry = -1;           // the entry of RCU's queue that the step waited for, or removed
    bool readOtherCpus = false;  // it looked at the other CPUs in some other way
    bool mayLoop = false;        // it jumped backwards or re-queued a callback, so it may be part of a cycle
    bool touchedObjects = false; // it made, filled or ended an object on the way

    [[nodiscard]] bool fine() const { return kind == Kind::Stepped; }

    void fail(Cause cause, Address where = 0) {
        kind = Kind::Faulted;
        fault.cause = cause;
        fault.address = where;
    }
    void block(Wait on) {
        kind = Kind::Blocked;
        wait = on;
    }
    void cutOff(Limit by) {
        kind = Kind::Cut;
        limit = by;
    }
};

} // namespace lockstep::race
