#pragma once

#include "course/exercise.h"

namespace lockstep::course {

// The exercise's own text round the part of `source` that a fix may change. Throws InputError, with the line,
// if anything else has changed, or if that part reaches for the checks or for a banned name.
race::Sources confined(const Exercise& exercise, const race::SourceFile& source);

} // namespace lockstep::course
