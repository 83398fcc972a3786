#pragma once

#include <string>

#include "race/program/bounds.h"
#include "race/program/source.h"

namespace lockstep::race {

// Each stage of the compiler recurses, so each refuses what nests past the limit, in the same words.
[[noreturn]] inline void refuseNesting(Position at) {
    throw Mistake{at, "This nests more than " + std::to_string(limits::kNesting) + " deep. Split it up."};
}

} // namespace lockstep::race
