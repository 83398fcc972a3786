#pragma once

#include <vector>

#include "race/compiler/lexer.h"
#include "race/program/program.h"

namespace lockstep::race {

// The tokens of the first file's `text` under program.defines, with no comment or directive left. It adds the
// included files, the settings and any warnings to the program. `mainLines` gets, for each file, the line of
// the scenario that led to it. Throws Mistake, or InputError for a bad define.
std::vector<Token> preprocess(std::string_view text, Program& program, const IncludeReader& readInclude,
                              std::vector<int>& mainLines);

} // namespace lockstep::race
