#pragma once

#include "language/program.h"
#include "language/tree.h"

namespace lockstep::race {

// Adds a function to the program for each of the tree's routines. Throws Mistake at a limit.
void generate(const Tree& tree, Program& program);

} // namespace lockstep::race
