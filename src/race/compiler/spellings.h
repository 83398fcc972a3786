#pragma once

#include "race/compiler/lexer.h"

namespace lockstep::race {

// Takes out attributes and the like, which change nothing here, and gives GCC's other spellings of keywords
// their usual ones. Throws Mistake.
void simplifySpellings(std::vector<Token>& tokens);

} // namespace lockstep::race
