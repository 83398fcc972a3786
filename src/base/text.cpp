#include "base/text.h"

#include <initializer_list>

namespace lockstep {
namespace {

// A report can have many megabytes, nearly all ASCII, so one quick scan rules out the marks that begin with
// the same byte.
void replaceEach(std::string& text, std::initializer_list<std::string_view> marks, std::string_view plain) {
    char absent = 0;
    for (const std::string_view mark : marks) {
        if (mark[0] == absent) continue;
        const std::size_t first = text.find(mark[0]);
        if (first == std::string::npos) absent = mark[0];
        std::size_t from = text.find(mark, first);
        if (from == std::string::npos) continue;
        std::string replaced = text.substr(0, from);
        while (from != std::string::npos) {
            const std::size_t rest = from + mark.size();
            from = text.find(mark, rest);
            replaced.append(plain).append(text, rest, from - rest);
        }
        text = std::move(replaced);
    }
}

} // namespace

std::string withUnixLineEnds(std::string text) {
    replaceEach(text, {"\r\n", "\r"}, "\n");
    return text;
}

std::string withPlainSpaces(std::string text) {
    replaceEach(text,
                {"\u00a0", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
                 "\u2008", "\u2009", "\u200a", "\u202f", "\u205f", "\u3000"},
                " ");
    return text;
}

std::string withoutTypography(std::string text) {
    replaceEach(text, {"\v", "\u0085", "\u2028", "\u2029"}, "\n");
    replaceEach(text,
                {"\x1a", "\u00ad", "\u200b", "\u200c", "\u200d", "\u200e", "\u200f", "\u2060", "\ufeff"}, "");
    return withPlainSpaces(std::move(text));
}

} // namespace lockstep
