#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab rstatLab();

} // namespace lockstep::threads
