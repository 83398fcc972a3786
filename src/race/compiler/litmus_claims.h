#pragma once

#include "race/compiler/litmus_locations.h"

namespace lockstep::race {

// Reads what a litmus test says after its threads, to the end of the file. It fills in the test's formulas,
// and what the program observes and shows of a final state. Throws Mistake.
void parseClaims(ParseContext& context, LitmusLocations& locations);

} // namespace lockstep::race
