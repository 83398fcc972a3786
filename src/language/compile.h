#pragma once

#include <memory>

#include "language/program.h"
#include "language/source.h"

namespace lockstep::race {

// Throws SourceError for a mistake in the text, and InputError for a bad define.
std::shared_ptr<const Program> compile(const Sources& sources, const Defines& defines = {});

} // namespace lockstep::race
