#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/text.h"

// Taking a line apart. These run for every word of a large report, so none of them allocates.
namespace lockstep::reports {

constexpr auto kNowhere = std::string_view::npos;

constexpr bool isBlank(char c) {
    return c == ' ' || c == '\t';
}
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool isNameCharacter(char c) {
    return isLetter(c) || isDigit(c) || c == '_';
}
constexpr bool isHexDigit(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != kNowhere;
}

// What follows the first `key`; empty if there is none.
constexpr std::string_view after(std::string_view text, std::string_view key) {
    const std::size_t at = text.find(key);
    return at == kNowhere ? std::string_view() : text.substr(at + key.size());
}

template <class Test>
constexpr std::string_view takeWhile(std::string_view& text, Test test) {
    std::size_t length = 0;
    while (length < text.size() && test(text[length])) ++length;
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    return taken;
}

constexpr std::string_view takeWord(std::string_view& text) {
    text = trimFront(text);
    return takeWhile(text, [](char c) { return !isBlank(c); });
}

constexpr std::string_view firstWord(std::string_view text) {
    return takeWord(text);
}

constexpr std::string_view takeLastWord(std::string_view& text) {
    text = trimBack(text);
    std::size_t start = text.size();
    while (start > 0 && !isBlank(text[start - 1])) --start;
    const std::string_view word = text.substr(start);
    text = trimBack(text.substr(0, start));
    return word;
}

constexpr bool takePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

constexpr bool isOneWord(std::string_view text) {
    return !takeWord(text).empty() && trimFront(text).empty();
}

// Up to 20 digits, which is what a 64-bit counter can print.
inline std::optional<double> parseWhole(std::string_view word) {
    if (word.empty() || word.size() > 20) return std::nullopt;
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return static_cast<double>(value);
}

// "12", "12.", "12.50" or, as some locales have it, "12,50". No sign, exponent or infinity.
inline std::optional<double> parseDecimal(std::string_view word) {
    const auto whole = parseWhole(takeWhile(word, isDigit));
    if (!whole || word.empty()) return whole;
    if (word.front() != '.' && word.front() != ',') return std::nullopt;
    word.remove_prefix(1);
    const auto fraction = word.empty() ? 0.0 : parseWhole(word);
    if (!fraction) return std::nullopt;
    double scale = 1;
    for (std::size_t digit = 0; digit < word.size(); ++digit) scale *= 10;
    return (*whole * scale + *fraction) / scale;
}

// Whether at least `least` words, and most of them, are numbers.
inline bool mostlyNumbers(std::string_view text, int least) {
    int numbers = 0;
    int others = 0;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text))
        ++(parseDecimal(word) ? numbers : others);
    return numbers >= least && numbers > others;
}

} // namespace lockstep::reports
