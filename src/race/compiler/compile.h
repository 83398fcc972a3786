#pragma once

#include <memory>

#include "race/program/program.h"
#include "race/program/source.h"

namespace lockstep::race {

// `watched` names the globals that make a scenario's final state, if not its first few.
// Throws SourceError for a mistake in the text, and InputError for a bad define.
std::shared_ptr<const Program> compile(const Sources& sources, const Defines& defines = {},
                                       const std::set<std::string>& watched = {});

} // namespace lockstep::race
