#pragma once

#include <optional>
#include <string>
#include <utility>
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

    // For the pages trond and scenarios.
    std::optional<std::string> file; // or a built-in's name
    std::optional<std::string> model;
    std::vector<std::string> defines; // NAME=VALUE
    bool races = false;
    std::optional<std::string> schedule;

    // For the page measure, which also takes `file`.
    struct Plot {
        std::vector<std::pair<std::string, std::string>> sweeps; // the name and the JSON of each
        std::string metric;
        int exitStatus = 0; // of the sweep
    };
    std::optional<Plot> plot; // `screenshot` is then to hold just their curves

    std::optional<std::string> compare; // for the page reports, a second file

    // For the page course.
    std::optional<std::string> course; // a folder
    std::optional<std::string> lesson; // or an exercise

    int width = 0; // 0: to suit the screen
    int height = 0;
    bool present = false;
    std::optional<std::string> screenshot;
    double afterSeconds = 1;
};

} // namespace lockstep
