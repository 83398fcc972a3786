#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab spinlockLab();

} // namespace lockstep
