#include "race/program/white_space.h"

#include <array>
#include <span>

namespace lockstep::race {
namespace {

// A slide breaks its lines with a vertical tab.
constexpr auto kLineEnds =
    std::to_array<std::string_view>({"\n", "\r\n", "\r", "\v", "\xc2\x85", "\u2028", "\u2029"});

// ASCII's; the no-break spaces; those of other widths; and what has no width, down to DOS's end of file.
constexpr auto kSpaces = std::to_array<std::string_view>(
    {" ",      "\t",     "\f",     "\u00a0", "\u202f", "\u2000", "\u2001", "\u2002", "\u2003",
     "\u2004", "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200a", "\u205f", "\u3000",
     "\u200b", "\u200c", "\u200d", "\u200e", "\u200f", "\u2060", "\ufeff", "\u00ad", "\x1a"});

std::size_t lengthOfFirstMatch(std::string_view text, std::span<const std::string_view> spellings) {
    if (text.empty() || (text[0] > ' ' && text[0] <= '~'))
        return 0; // nearly every character is visible ASCII
    for (const std::string_view spelling : spellings) {
        if (text.starts_with(spelling)) return spelling.size();
    }
    return 0;
}

} // namespace

std::size_t lineEndLength(std::string_view text) {
    return lengthOfFirstMatch(text, kLineEnds);
}

std::size_t spaceLength(std::string_view text) {
    return lengthOfFirstMatch(text, kSpaces);
}

std::string_view firstLineOf(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && lineEndLength(text.substr(length)) == 0) ++length;
    return text.substr(0, length);
}

std::string withPlainWhiteSpace(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        if (const std::size_t lineEnd = lineEndLength(text); lineEnd > 0) {
            plain += '\n';
            text.remove_prefix(lineEnd);
        } else if (const std::size_t space = spaceLength(text); space > 0 && text[0] != '\t') {
            plain += ' ';
            text.remove_prefix(space);
        } else {
            plain += text[0];
            text.remove_prefix(1);
        }
    }
    return plain;
}

} // namespace lockstep::race
