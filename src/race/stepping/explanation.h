#pragma once

#include <string>

#include "race/stepping/run.h"
#include "race/stepping/wording.h"

// Explains a fault in the scenario's own words.
//
// Each cause of a fault has its own pattern of sentences. To fill one in, the explainer searches the run
// backwards for the steps that matter: the one that freed the object, say, or the store whose value a failed
// check read.
namespace lockstep::race {

// A few sentences on how the steps before the cursor led to the fault.
std::string explain(const Run& run, const Fault& fault);

} // namespace lockstep::race
