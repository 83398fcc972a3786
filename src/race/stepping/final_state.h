#pragma once

#include <map>

#include "race/search/search.h"
#include "race/stepping/run.h"

// Final states as herd7 writes them, and what a litmus test's claim makes of them.
namespace lockstep::race {

bool holds(const Formula& formula, const Values& values);

// Whether a litmus test's filter keeps the run, and whether its condition is true. A scenario has neither.
bool isKept(const Program& program, const Values& values);
bool isWitness(const Program& program, const Values& values);

// What is left of the values in a final state, in its order.
Values shownOf(const Program& program, const Values& values);
// "0:r0=0; [x]=1;", or "finished" if there is nothing to show.
std::string formatState(const Program& program, const Values& shown);

// By their shown values. Of runs that differ only in what is not shown, the first stands for all.
std::map<Values, const Final*> statesOf(const Program& program, const Findings& found);

// "exists ([y]=2 /\ 1:r0=0)"
std::string formatCondition(const Program& program);
std::string formatFormula(const Program& program, const Formula& formula);

Observation observationOf(const Program& program, const Findings& found);
bool claimHolds(const Program& program, const Findings& found);

// For a run that has ended with no fault: its final state, or what cut it off.
std::string explainEnd(const Run& run);

// How the file's "Result:" comment stands to what the models reach; nothing if there is nothing to explain.
std::string remarkOnResult(const Litmus& test, Observation sc, Observation tso);

} // namespace lockstep::race
