#pragma once

#include <string>
#include <string_view>

// What counts as a space and as the end of a line in source text, which is UTF-8. Code is often pasted from a
// slide or a web page, so this takes in Unicode's other spaces and line ends, and its invisible marks.
namespace lockstep::race {

// The length in bytes of the line end that the text starts with, or 0. CR LF is one line end.
std::size_t lineEndLength(std::string_view text);

// The same for one character of white space that is no line end.
std::size_t spaceLength(std::string_view text);

// The text up to its first line end.
std::string_view firstLineOf(std::string_view text);

// The text with each line end as LF, and each space but a tab as an ordinary one. Every character keeps its
// line and its column.
std::string withPlainWhiteSpace(std::string_view text);

// False for a byte that continues a character, and so takes no column of its own.
constexpr bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80;
}

} // namespace lockstep::race
