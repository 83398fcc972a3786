#pragma once

#include "cli/json_output.h"
#include "race/search/search.h"

// What `check` says of a litmus test, besides what it says of any scenario.
namespace lockstep::cli {

// What the file's "Result:" comment calls for. That may take a search under the weakest model.
std::string resultRemark(const race::Machine& machine, const race::Findings& found,
                         const race::SearchLimits& limits);

Json litmusJson(const race::Program& program, const race::Findings& found);

// As herd7 does, less its counts of executions.
void printLikeHerd(const race::Program& program, const race::Findings& found, std::ostream& out);

} // namespace lockstep::cli
