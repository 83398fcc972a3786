#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab credcacheLab();

} // namespace lockstep
