#pragma once

#include "request/option.h"

// The files that the build makes from the command line's declarations.
namespace lockstep::manual {

using request::Option;
using request::Syntax;
using request::Words;

// The window, with no name, and then each subcommand.
using Commands = std::vector<Syntax>;

// "-o" and "--output"; none for a positional argument.
inline Words spellingsOf(const Option& option) {
    if (option.isPositional()) return {};
    return option.shortName.empty() ? Words{option.name} : Words{option.shortName, option.name};
}

// Such as "FILE"; empty for a flag.
inline std::string placeholderOf(const Option& option) {
    return option.isPositional() ? option.name : option.value;
}

std::string manualPage(const Commands& commands);
std::string bashCompletion(const Commands& commands);
std::string zshCompletion(const Commands& commands);
std::string fishCompletion(const Commands& commands);

// Puts a backslash before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char each : text) {
        if (special.find(each) != std::string_view::npos) result += '\\';
        result += each;
    }
    return result;
}

} // namespace lockstep::manual
