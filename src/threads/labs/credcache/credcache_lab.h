#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab credcacheLab();

} // namespace lockstep::threads
