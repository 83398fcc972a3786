#pragma once

#include "cli/json_output.h"
#include "request/scenario_options.h"
#include "request/scenario_runs.h"

// What the subcommands that take a scenario share.
namespace lockstep::cli {

// The argument that names one scenario.
request::Option declareScenario(std::optional<std::string>& file);

// Compiles it, and logs its warnings.
request::SharedMachine compileAndWarn(const race::Document& document);

// Logs the failure, and prints it too if `json`. Returns the exit status.
int reportBadInput(const std::string& file, const InputError& failure, bool json, std::ostream& out);

// Broken into lines that begin with `indent` spaces.
std::string wrapped(std::string_view text, std::size_t indent);

} // namespace lockstep::cli
