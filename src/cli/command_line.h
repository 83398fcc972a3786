#pragma once

#include "cli/commands.h"

namespace lockstep::cli {

// The program itself, which opens the window, and then each subcommand.
std::vector<Command> allCommands();

// Runs the subcommand that `arguments` name and gives its exit status, or says what window to open.
// `arguments` leaves out the program's name.
Answer dispatch(const std::vector<std::string>& arguments, std::ostream& out);

} // namespace lockstep::cli
