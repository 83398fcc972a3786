#include "base/printable.h"

#include <fmt/format.h>

namespace lockstep {
namespace {

bool isControl(unsigned code) {
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
}

// The bytes of the UTF-8 character with which the text starts, or 1 if it starts with none.
std::size_t characterLength(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0xc2 || first > 0xf4) return 1;
    const std::size_t length = 2U + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
    for (std::size_t at = 1; at < length; ++at) {
        if (at == text.size() || (static_cast<unsigned char>(text[at]) & 0xc0U) != 0x80) return 1;
    }
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (first == 0xe0 && second < 0xa0) || (first == 0xf0 && second < 0x90);
    return overlong ? 1 : length;
}

} // namespace

std::string printable(std::string_view text) {
    std::string safe;
    std::size_t copied = 0;
    for (std::size_t at = 0, length = 1; at < text.size(); at += length) {
        length = characterLength(text.substr(at));
        // U+0080 to U+009F are C2 and then that byte. Some terminals obey the byte alone too.
        const bool mayBeControl = length == 1 || text[at] == '\xc2';
        const unsigned code = static_cast<unsigned char>(text[at + length - 1]);
        if (!mayBeControl || !isControl(code)) continue;
        safe.append(text.substr(copied, at - copied)).append(fmt::format("\\u{:04x}", code));
        copied = at + length;
    }
    return safe.append(text.substr(copied));
}

} // namespace lockstep
