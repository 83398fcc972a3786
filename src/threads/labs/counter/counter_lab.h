#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab counterLab();

} // namespace lockstep::threads
