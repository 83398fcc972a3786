#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Undoes what mail, logs and web pages do to text of any format.
namespace lockstep::reports {

struct Line {
    std::string_view text;
    std::uint32_t number = 0; // in the text as it was given
};

// Lines, which point into the caller's text or, where they had to be rewritten, into `store`.
struct Lines {
    std::vector<Line> lines;
    std::deque<std::string> store;
    std::size_t joins = 0;
    std::size_t proseJoins = 0; // of those, the ones before a capitalised word
};

// Splits the text, and decodes quoted-printable, HTML entities and terminal colours.
Lines splitLines(std::string_view text);

// Without mail quoting and the prefixes of a kernel log. The indentation after them stays.
std::string_view unquoted(std::string_view line);

// "...", "<snip>" and the like.
bool isGap(std::string_view trimmed);

// Columns at which these lines may have been cut. Only reading them both ways can tell.
std::vector<std::size_t> likelyCuts(std::span<const Line> lines);

using Boundary = std::function<bool(std::string_view line, std::string_view next)>;

// Joins each line of exactly `column` characters to the next, unless the format `divides` them.
Lines joinCuts(std::span<const Line> lines, std::size_t column, const Boundary& divides);

} // namespace lockstep::reports
