#pragma once

#include <span>

#include "race/compiler/lexer.h"
#include "race/compiler/tree.h"
#include "race/program/program.h"

namespace lockstep::race {

// Parses a scenario's preprocessed tokens, in which NR_CPUS is `cpus`. It fills in the program's types,
// globals, threads and interrupts, and leaves the functions in the tree. Throws Mistake.
void readScenario(std::span<const Token> tokens, int cpus, Program& program, Tree& tree);

} // namespace lockstep::race
