#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "base/exit_status.h"
#include "base/log.h"
#include "cli/command_line.h"
#include "ui/shell/window.h"

namespace {

// Lets a write that cannot succeed fail in the usual way, so that it is reported.
void makeWritesFailPlainly() {
    (void)std::signal(SIGXFSZ, SIG_IGN);
    // The log file would take the place of a closed stream, and receive its output.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY | O_CLOEXEC);
    }
}

} // namespace

int main(int argc, char** argv) {
    makeWritesFailPlainly();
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
