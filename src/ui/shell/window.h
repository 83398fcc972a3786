#pragma once

#include "request/window.h"

namespace lockstep::ui {

// Opens the window, or saves a picture of it, and returns the exit status.
int runWindow(const request::Window& request, char* programName);

// Chooses the renderer and the style. Call it before the first window is made.
void prepareQuick();

} // namespace lockstep::ui
