#pragma once

#include <cstdint>

#include "threads/sync/gp_seq.h"

namespace lockstep::threads {

// The cuts in a FIFO list of RCU callbacks, from oldest to newest. Callbacks never move in the list;
// only the cuts do, which is how one grace period serves any number of them at once.
struct CallbackSegments {
    struct Waiting {
        std::int64_t count = 0;
        GpSeq target = 0;
    };

    std::int64_t done = 0; // their grace period is over
    Waiting wait;          // for the earliest grace period that any callback needs
    Waiting nextReady;     // for the one after that
    std::int64_t next = 0; // just queued, with no target yet

    [[nodiscard]] std::int64_t total() const { return done + wait.count + nextReady.count + next; }

    // Gives the newly queued callbacks their target.
    void accelerate(GpSeq target) {
        Waiting& segment = wait.count == 0 || wait.target == target ? wait : nextReady;
        // If next-ready had an earlier target it now waits longer than it had to, which is safe.
        segment = {segment.count + next, target};
        next = 0;
    }

    // Moves every segment whose target has been reached to `done`. Returns whether any was.
    bool advance(GpSeq now) {
        const std::int64_t before = done;
        while (wait.count > 0 && wait.target <= now) {
            done += wait.count;
            wait = nextReady;
            nextReady = {};
        }
        return done != before;
    }
};

} // namespace lockstep::threads
