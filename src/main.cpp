#include <iostream>

#include "cli/command_line.h"
#include "ui/shell/window.h"

int main(int argc, char** argv) {
    // No application object exists yet, so a subcommand needs no display.
    const auto outcome = lockstep::cli::dispatch({argv + 1, argv + argc}, std::cout);
    if (const auto* request = std::get_if<lockstep::WindowRequest>(&outcome)) {
        return lockstep::ui::runWindow(*request, argv[0]);
    }
    return *std::get_if<int>(&outcome);
}
