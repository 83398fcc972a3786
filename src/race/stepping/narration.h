#pragma once

#include "race/stepping/run.h"

namespace lockstep::race {

// One sentence on a step that has been taken: "lookup1 raised cred.count from 1 to 2."
std::string narrate(const Run& run, int index);

// What an actor would do at the cursor, or why it cannot.
struct Prospect {
    enum class Kind : std::uint8_t { Ready, Blocked, Idle, Finished };

    Kind kind;
    std::string text; // after the actor's name: "take cache_lock", "waits for cache_lock, which a holds"
    std::vector<int> waitsFor; // tasks
    Address address = 0;       // that it is about to touch
};

Prospect prospectOf(const Machine& machine, const State& state, const std::vector<int>& births, int actor);

} // namespace lockstep::race
