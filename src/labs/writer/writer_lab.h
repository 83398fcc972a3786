#pragma once

#include "labs/lab.h"

namespace lockstep {

Lab writerLab();

} // namespace lockstep
