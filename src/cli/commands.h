#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

// The subcommands. Each prints to `out`, returns the exit status, and throws InputError.
namespace lockstep::cli {

int hostCommand(bool json, std::ostream& out);
int labsCommand(bool json, std::ostream& out);

struct RunRequest {
    std::optional<std::string> lab;
    std::optional<std::string> variant;
    std::optional<std::string> threads;
    std::vector<std::string> settings;
    std::string seconds = "1";
    std::string probe = "stats";
    bool lockStat = false;
};

int runCommand(const RunRequest& request, bool json, std::ostream& out);

} // namespace lockstep::cli
