#include "race/program/white_space.h"

#include <algorithm>
#include <span>

#include "base/special_characters.h"

namespace lockstep::race {
namespace {

// Nearly every character is, so this saves searching the lists.
bool startsWithVisibleAscii(std::string_view text) {
    return !text.empty() && text[0] > ' ' && text[0] <= '~';
}

std::size_t lengthOfFirstMatch(std::string_view text, std::span<const std::string_view> spellings) {
    for (const std::string_view spelling : spellings) {
        if (text.starts_with(spelling)) return spelling.size();
    }
    return 0;
}

} // namespace

std::size_t lineEndLength(std::string_view text) {
    if (startsWithVisibleAscii(text) || text.starts_with(' ')) return 0;
    if (text.starts_with("\r\n")) return 2;
    if (text.starts_with('\n') || text.starts_with('\r')) return 1;
    return lengthOfFirstMatch(text, kSpecialLineEnds);
}

std::size_t spaceLength(std::string_view text) {
    if (startsWithVisibleAscii(text)) return 0;
    if (text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\f')) return 1;
    return std::max(lengthOfFirstMatch(text, kSpecialSpaces), lengthOfFirstMatch(text, kInvisibleMarks));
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
