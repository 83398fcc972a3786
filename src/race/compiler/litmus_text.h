#pragma once

#include "race/program/litmus.h"
#include "race/program/source.h"

namespace lockstep::race {

// By its suffix, or by a first line such as "C name".
bool isLitmus(const SourceFile& source);

// Reads the header, and leaves in `code` what C's lexer can take: the header and the (* *) comments are
// blanked, and /\ and \/ become && and ||. Every character stays in its place. Throws Mistake.
Litmus readLitmusText(std::string_view text);

} // namespace lockstep::race
