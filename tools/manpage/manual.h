#pragma once

#include <map>

#include "cli/description.h"

// The files that the build makes from the command line's own description.
namespace lockstep::manual {

using Commands = std::vector<cli::CommandDescription>;
using Words = std::vector<std::string>;

// What can be offered as an option's value.
struct Choices {
    Words words;
    std::map<std::string, Words> byLab; // fewer of them, once a lab has been named
    bool files = false;
    bool folders = false;
};

Choices choicesFor(const cli::CommandDescription& command, const cli::OptionDescription& option);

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
