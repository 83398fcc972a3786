#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab rcuLab();

} // namespace lockstep
