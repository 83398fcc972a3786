#pragma once

#include "race/compiler/tree.h"
#include "race/program/program.h"

namespace lockstep::race {

// Adds a function to the program for each of the tree's routines. Throws Mistake at a limit.
void generate(const Tree& tree, Program& program);

} // namespace lockstep::race
