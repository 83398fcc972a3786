#pragma once

#include <array>
#include <string_view>

// What slides, word processors and web pages put in text besides ASCII's white space, in UTF-8.
namespace lockstep {

// No-break spaces, and those of other widths.
inline constexpr auto kSpecialSpaces = std::to_array<std::string_view>(
    {"\u00a0", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008",
     "\u2009", "\u200a", "\u202f", "\u205f", "\u3000"});

// A slide breaks its lines with a vertical tab.
inline constexpr auto kSpecialLineEnds =
    std::to_array<std::string_view>({"\v", "\u0085", "\u2028", "\u2029"});

// DOS's end of file, the soft hyphen, and the marks that have no width.
inline constexpr auto kInvisibleMarks = std::to_array<std::string_view>(
    {"\x1a", "\u00ad", "\u200b", "\u200c", "\u200d", "\u200e", "\u200f", "\u2060", "\ufeff"});

} // namespace lockstep
