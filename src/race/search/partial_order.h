#pragma once

#include "race/machine/machine.h"

// Partial-order reduction.
//
// Two steps are independent if neither can enable, disable or change the other, so that both orders reach the
// same state. If an actor's next step is independent of everything that the other actors can do, the search
// takes that step alone and tries no other from that state: whatever could have come first can as well come
// after it. In Peled's terms the step is an ample set of one, and in Godefroid's a persistent set.
//
// The reduction keeps every fault and every final state. It may put steps before a fault that the fault does
// not need, so search.cpp starts again without it to find the shortest schedules. It is off when data races
// count, because those are properties of the very states that it skips.
namespace lockstep::race {

// Whether the step that gave this outcome may be taken alone.
bool isIndependent(const Program& program, const Actor& actor, const Outcome& outcome);

} // namespace lockstep::race
