#pragma once

#include <span>

#include "race/compiler/lexer.h"

namespace lockstep::race {

// The value of an #if line whose macros have been expanded; a name that is left counts as 0. The last token
// is End. Throws Mistake.
std::int64_t evaluateCondition(std::span<const Token> tokens);

} // namespace lockstep::race
