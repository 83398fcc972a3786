#include <iostream>

#include "base/exit_status.h"
#include "base/log.h"
#include "cli/command_line.h"
#include "ui/shell/window.h"

int main(int argc, char** argv) {
    // No application object exists yet, so a subcommand needs no display.
    const auto outcome = lockstep::cli::dispatch({argv + 1, argv + argc}, std::cout);
    if (const int* status = std::get_if<int>(&outcome)) return *status;
#ifdef LOCKSTEP_WINDOW
    return lockstep::ui::runWindow(*std::get_if<lockstep::request::Window>(&outcome), argv[0]);
#else
    lockstep::log::error(
        "This Lockstep was built without its window. See 'lockstep --help' for the subcommands.");
    return lockstep::kExitBadInput;
#endif
}
