#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab spinlockLab();

} // namespace lockstep::threads
