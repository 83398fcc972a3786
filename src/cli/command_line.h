#pragma once

#include <iosfwd>
#include <string>
#include <variant>
#include <vector>

#include "request/window_request.h"

namespace lockstep::cli {

// Runs the subcommand that `arguments` name and gives its exit status, or says what window to open.
// `arguments` leaves out the program's name.
std::variant<int, WindowRequest> dispatch(const std::vector<std::string>& arguments, std::ostream& out);

} // namespace lockstep::cli
