#pragma once

#include <iosfwd>
#include <span>

#include "request/option.h"

// Reads words into the targets of declared options. Both functions throw InputError.
namespace lockstep::request {

// `commands` is the program and then its subcommands. Returns the index of the one that the arguments choose,
// or nothing if they asked for the help or the version, which has then been printed to `out`.
std::optional<std::size_t> parseArguments(std::span<const Syntax> commands, Words arguments,
                                          std::ostream& out);

// The options in a line of a lesson. If one that takes a single value is repeated, the last value counts.
void parseLine(const Options& options, std::span<const std::string> words);

} // namespace lockstep::request
