#pragma once

#include "race/program/program.h"

// What the search needs to know about finished code.
namespace lockstep::race {

// Fills in each function's `live`.
void findLiveRegisters(Program& program);

// Fills in each thread's `symmetricWithPrevious`.
void findSymmetricThreads(Program& program);

// A scenario's final state is made of globals that are integers, atomics or reference counts: those that are
// watched, or else the first few.
void observeCounters(Program& program, const std::set<std::string>& watched);

} // namespace lockstep::race
