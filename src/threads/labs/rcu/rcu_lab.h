#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab rcuLab();

} // namespace lockstep::threads
