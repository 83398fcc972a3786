#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab compactionLab();

} // namespace lockstep
