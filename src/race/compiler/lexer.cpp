#include "race/compiler/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

namespace lockstep::race {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isWordPart(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool continuesCharacter(char c) {
    return (static_cast<unsigned char>(c) & 0xc0U) == 0x80;
}

struct Piece {
    Token::Kind kind;
    std::size_t length;
};

template <class Test>
std::size_t runOf(std::string_view rest, Test belongs) {
    return static_cast<std::size_t>(std::find_if_not(rest.begin() + 1, rest.end(), belongs) - rest.begin());
}

Piece quoted(std::string_view rest) {
    std::size_t at = 1;
    for (; at < rest.size() && rest[at] != '\n'; ++at) {
        if (rest[at] == rest[0])
            return {rest[0] == '"' ? Token::Kind::String : Token::Kind::Character, at + 1};
        if (rest[at] == '\\') ++at;
    }
    return {Token::Kind::Bad, std::min(at, rest.size())};
}

Piece lineComment(std::string_view rest) {
    std::size_t end = rest.find('\n');
    while (end != kNowhere && rest[end - 1] == '\\') end = rest.find('\n', end + 1);
    return {Token::Kind::Comment, std::min(end, rest.size())};
}

Piece nextPiece(std::string_view rest) {
    if (rest.starts_with("//")) return lineComment(rest);
    if (rest.starts_with("/*")) {
        const std::size_t end = rest.find("*/", 2);
        return end == kNowhere ? Piece{Token::Kind::Bad, rest.size()} : Piece{Token::Kind::Comment, end + 2};
    }
    if (isDigit(rest[0]))
        return {Token::Kind::Number, runOf(rest, [](char c) { return isWordPart(c) || c == '.'; })};
    if (isWordPart(rest[0])) return {Token::Kind::Name, runOf(rest, isWordPart)};
    if (rest[0] == '"' || rest[0] == '\'') return quoted(rest);

    static constexpr std::array<std::string_view, 22> kLong{"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                                            "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                                            "*=",  "/=",  "%=",  "&=", "|=", "^="};
    for (const std::string_view spelling : kLong) {
        if (rest.starts_with(spelling)) return {Token::Kind::Punctuator, spelling.size()};
    }
    if (std::string_view("{}[]()<>;:,.?~!+-*/%&|^=#").find(rest[0]) != kNowhere)
        return {Token::Kind::Punctuator, 1};
    return {Token::Kind::Bad, runOf(rest, continuesCharacter)};
}

void advance(Position& at, std::string_view text) {
    for (const char c : text) {
        if (c == '\n') {
            ++at.line;
            at.column = 1;
        } else if (!continuesCharacter(c)) {
            ++at.column;
        }
    }
}

std::uint64_t characterValue(const Token& token) {
    const std::string_view inside = token.text.substr(1, token.text.size() - 2);
    if (inside.size() == 1) return static_cast<unsigned char>(inside[0]);
    if (inside.size() >= 2 && inside[0] == '\\') {
        const std::size_t named = std::string_view("abfnrtv\\'\"?").find(inside[1]);
        if (named != kNowhere && inside.size() == 2)
            return static_cast<unsigned char>("\a\b\f\n\r\t\v\\'\"?"[named]);
        const bool hex = inside[1] == 'x';
        std::uint8_t code = 0;
        const auto [end, error] =
            std::from_chars(inside.begin() + (hex ? 2 : 1), inside.end(), code, hex ? 16 : 8);
        if (error == std::errc() && end == inside.end())
            return static_cast<std::uint64_t>(std::int64_t{static_cast<std::int8_t>(code)});
    }
    throw Mistake{token.at, "A character constant holds one ASCII character, such as 'a' or '\\n'."};
}

// Takes the prefix off.
int baseOf(std::string_view& digits) {
    if (digits.size() < 2 || digits[0] != '0') return 10;
    const bool hex = digits[1] == 'x' || digits[1] == 'X';
    if (!hex && digits[1] != 'b' && digits[1] != 'B') return 8;
    digits.remove_prefix(2);
    return hex ? 16 : 2;
}

} // namespace

std::vector<Token> tokenize(std::string_view text, int file) {
    std::vector<Token> tokens;
    Token next{.startsLine = true, .at = {file, 1, 1, 1}};
    while (!text.empty()) {
        const bool splice = text.starts_with("\\\n");
        std::size_t length = splice ? 2 : 1;
        if (splice || std::string_view(" \t\n\f\r\v").find(text[0]) != kNowhere) {
            next.startsLine = next.startsLine || text[0] == '\n';
            next.followsSpace = true;
        } else {
            const Piece piece = nextPiece(text);
            length = piece.length;
            next.kind = piece.kind;
            next.text = text.substr(0, length);
            const std::string_view firstLine = next.text.substr(0, next.text.find('\n'));
            next.at.length = static_cast<int>(std::ssize(firstLine) -
                                              std::ranges::count_if(firstLine, continuesCharacter));
            tokens.push_back(next);
            next.followsSpace = piece.kind == Token::Kind::Comment;
            next.startsLine = next.startsLine && piece.kind == Token::Kind::Comment;
        }
        advance(next.at, text.substr(0, length));
        text.remove_prefix(length);
    }
    // An error at the end of the file points just past the last thing written.
    Position end = tokens.empty() ? Position{file, 1, 1, 0} : tokens.back().at;
    end.column += std::exchange(end.length, 1);
    tokens.push_back({.startsLine = true, .at = end});
    return tokens;
}

std::string complaintAbout(const Token& bad) {
    if (bad.text.starts_with("/*")) return "This comment never ends. Close it with */.";
    if (bad.text[0] == '"' || bad.text[0] == '\'') return "This quotation mark is never closed.";
    // What a word processor makes of typed code.
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kTyped{{{"“", "\""},
                                                                                           {"”", "\""},
                                                                                           {"‘", "'"},
                                                                                           {"’", "'"},
                                                                                           {"–", "-"},
                                                                                           {"—", "--"},
                                                                                           {"−", "-"},
                                                                                           {"→", "->"},
                                                                                           {"≤", "<="},
                                                                                           {"≥", ">="},
                                                                                           {"≠", "!="},
                                                                                           {"×", "*"},
                                                                                           {"∗", "*"},
                                                                                           {"；", ";"}}};
    for (const auto& [fancy, plain] : kTyped) {
        if (bad.is(fancy))
            return "The character " + std::string(fancy) + " is not C. Write " + std::string(plain) +
                   " instead.";
    }
    return "This character is not C. Remove it, or put it in a comment.";
}

IntegerLiteral integerOf(const Token& token) {
    if (token.kind == Token::Kind::Character) return {.value = characterValue(token)};
    std::string_view digits = token.text;
    const int base = baseOf(digits);
    IntegerLiteral literal;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), literal.value, base);
    if (error == std::errc::result_out_of_range)
        throw Mistake{token.at, "This number does not fit in 64 bits."};

    std::string suffix(end, digits.end());
    if (suffix.starts_with('.') || suffix.starts_with('e'))
        throw Mistake{token.at, "There is no floating point, as in the kernel. Use an integer."};
    const auto us = std::erase_if(suffix, [](char c) { return c == 'u' || c == 'U'; });
    const auto ls = std::erase_if(suffix, [](char c) { return c == 'l' || c == 'L'; });
    if (error != std::errc() || !suffix.empty() || us > 1 || ls > 2)
        throw Mistake{
            token.at,
            "This is not a number. Write one like 42, 0x2a or 1UL; a name cannot start with a digit."};

    const bool mayBeUnsigned = us > 0 || base != 10;
    literal.isLong = ls > 0 || literal.value > (mayBeUnsigned ? 0xffff'ffffU : 0x7fff'ffffU);
    const std::uint64_t mostSigned = literal.isLong ? std::numeric_limits<std::int64_t>::max() : 0x7fff'ffff;
    literal.isUnsigned = us > 0 || literal.value > mostSigned;
    return literal;
}

const std::vector<std::string_view>& keywords() {
    static const std::vector<std::string_view> kSorted{
        "_Alignof", "_Bool",  "auto",   "break",    "case",     "char",     "const", "continue", "default",
        "do",       "double", "else",   "enum",     "extern",   "float",    "for",   "goto",     "if",
        "inline",   "int",    "long",   "register", "restrict", "return",   "short", "signed",   "sizeof",
        "static",   "struct", "switch", "typedef",  "union",    "unsigned", "void",  "volatile", "while"};
    return kSorted;
}

bool isKeyword(std::string_view word) {
    return std::ranges::binary_search(keywords(), word);
}

} // namespace lockstep::race
