#pragma once

#include <string>
#include <string_view>

namespace lockstep {

// The text with each control character, apart from newline and tab, spelt out as \u001b is. Users' text then
// cannot steer a terminal, and inside a JSON string it still means the same.
std::string printable(std::string_view text);

} // namespace lockstep
