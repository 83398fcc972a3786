#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "race/program/source.h"

namespace lockstep::race {

struct Token {
    enum class Kind : std::uint8_t { Name, Number, Character, String, Punctuator, Comment, Bad, End };

    Kind kind = Kind::End;
    bool startsLine = false;
    bool followsSpace = false;
    std::string_view text;
    std::string_view macro; // the #define that it came from
    Position at;

    [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
};

// Never fails: what is no token becomes a Bad one, which matters only outside a skipped #if. The tokens
// point into `text`, and the last is End.
std::vector<Token> tokenize(std::string_view text, int file);

// What to tell the user about a Bad token.
std::string complaintAbout(const Token& bad);

struct IntegerLiteral {
    std::uint64_t value = 0;
    bool isUnsigned = false;
    bool isLong = false;
};

// The value and C type of a Number or a Character. Throws Mistake.
IntegerLiteral integerOf(const Token& token);

const std::vector<std::string_view>& keywords();
bool isKeyword(std::string_view word);

} // namespace lockstep::race
