#include <iostream>

#include "cli/command_line.h"
#include "ui/shell/window.h"

int main(int argc, char** argv) {
    // No application object exists yet, so a subcommand needs no display.
    const auto outcome = lockstep::cli::dispatch({argv + 1, argv + argc}, std::cout);
    if (const auto* window = std::get_if<lockstep::request::Window>(&outcome)) {
        return lockstep::ui::runWindow(*window, argv[0]);
    }
    return *std::get_if<int>(&outcome);
}
