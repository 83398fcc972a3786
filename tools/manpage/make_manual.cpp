#include <iostream>

#include "base/exit_status.h"
#include "base/text_file.h"
#include "cli/command_line.h"
#include "manpage/manual.h"

// Run by the build: writes the manual page and the completions in the current folder.
int main() {
    using namespace lockstep;
    try {
        manual::Commands commands;
        const std::vector<cli::Command> declared = cli::allCommands();
        for (const cli::Command& command : declared) commands.push_back(command.syntax);
        commands.front().name.clear();
        saveAtomically("lockstep.1", manual::manualPage(commands));
        saveAtomically("lockstep.bash", manual::bashCompletion(commands));
        saveAtomically("_lockstep", manual::zshCompletion(commands));
        saveAtomically("lockstep.fish", manual::fishCompletion(commands));
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return kExitBadInput;
    }
    return kExitFine;
}
