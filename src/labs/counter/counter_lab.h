#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab counterLab();

} // namespace lockstep
