#pragma once

#include "threads/lab/lab.h"

namespace lockstep::threads {

Lab writerLab();

} // namespace lockstep::threads
