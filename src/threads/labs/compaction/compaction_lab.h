#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab compactionLab();

} // namespace lockstep::threads
