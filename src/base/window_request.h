#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lockstep {

// What the command line asks of the window. It has been checked by the time the window gets it.
struct WindowRequest {
    static constexpr int kMostThreads = 64; // that a scene can show

    std::string page = "spinlock";
    std::string mode = "slow";
    std::string theme; // empty: follow the desktop
    std::optional<std::string> variant;
    std::optional<std::string> threads;
    std::vector<std::string> settings; // KEY=VALUE

    int width = 0; // 0: to suit the screen
    int height = 0;
    std::optional<std::string> screenshot;
    double afterSeconds = 1;
};

} // namespace lockstep
