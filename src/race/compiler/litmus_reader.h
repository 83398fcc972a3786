#pragma once

#include <span>

#include "race/compiler/lexer.h"
#include "race/compiler/tree.h"
#include "race/program/program.h"

namespace lockstep::race {

// Parses a litmus test's preprocessed tokens, in which NR_CPUS is `cpus`. It fills in the
// program's globals, threads and claims, and leaves the functions in the tree. Throws Mistake.
void readLitmus(std::span<const Token> tokens, int cpus, Program& program, Tree& tree);

} // namespace lockstep::race
