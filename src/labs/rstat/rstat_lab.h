#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab rstatLab();

} // namespace lockstep
