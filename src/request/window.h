#pragma once

#include "request/pages.h"

namespace lockstep::request {

// What the command line asks of the window.
struct Window {
    Page page;
    std::string theme; // empty: follow the desktop
    int width = 0;     // 0: to suit the screen
    int height = 0;
    bool present = false;
    std::optional<std::string> screenshot;
    double afterSeconds = 1;
};

} // namespace lockstep::request
