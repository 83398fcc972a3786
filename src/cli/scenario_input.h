#pragma once

#include "cli/commands.h"
#include "cli/json_output.h"
#include "race/machine/machine.h"
#include "race/scenario/document.h"

// What the subcommands that take a scenario share.
namespace lockstep::cli {

// Throws InputError if a flag is wrong whatever the file.
void checkFlags(const ScenarioFlags& flags);

// The file or the built-in, with the flags in place of what a .lockstep file says.
race::Document openWith(const std::string& file, const ScenarioFlags& flags);

// Compiles it, and logs its warnings.
std::shared_ptr<const race::Machine> machineFor(const race::Document& document);

// Logs the failure, and prints it too if `json`. Returns the exit status.
int reportBadInput(const std::string& file, const InputError& failure, bool json, std::ostream& out);

// Broken into lines that begin with `indent` spaces.
std::string wrapped(std::string_view text, std::size_t indent);

} // namespace lockstep::cli
