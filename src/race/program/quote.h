#pragma once

#include <string>
#include <string_view>

namespace lockstep::race {

// Puts a piece of the user's text in quotation marks for a message, and cuts a long one short.
inline std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 80;
    if (text.size() > kLongest) return "'" + std::string(text.substr(0, kLongest)) + "...'";
    return "'" + std::string(text) + "'";
}

} // namespace lockstep::race
