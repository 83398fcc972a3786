#include "reports/timestamp.h"

#include <chrono>
#include <cmath>

#include "reports/words.h"

namespace lockstep::reports {
namespace {

constexpr int kMostWordsOfDate = 4;

// "2022-04-19", at the start of the word, in seconds.
std::optional<double> parseDate(std::string_view word) {
    if (word.size() < 10 || isDigit(word[4]) || word[7] != word[4]) return std::nullopt;
    const auto years = parseWhole(word.substr(0, 4));
    const auto months = parseWhole(word.substr(5, 2));
    const auto days = parseWhole(word.substr(8, 2));
    if (!years || !months || !days) return std::nullopt;
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(*years)),
                                           std::chrono::month(static_cast<unsigned>(*months)),
                                           std::chrono::day(static_cast<unsigned>(*days))};
    if (!date.ok()) return std::nullopt;
    return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * 86400;
}

// "11:44:37" anywhere in the word, or "11:44" by itself, in seconds.
std::optional<double> parseClock(std::string_view word) {
    const std::size_t colon = word.find(':');
    const bool hasSeconds = colon != kNowhere && word.size() >= colon + 6 && word[colon + 3] == ':';
    if (colon == 0 || (!hasSeconds && (colon != 2 || word.size() != 5))) return std::nullopt;
    const std::size_t digits = colon > 1 && isDigit(word[colon - 2]) ? 2 : 1;
    const auto hours = parseWhole(word.substr(colon - digits, digits));
    const auto minutes = parseWhole(word.substr(colon + 1, 2));
    const auto seconds = hasSeconds ? parseWhole(word.substr(colon + 4, 2)) : 0.0;
    if (!hours || !minutes || !seconds) return std::nullopt;
    return *hours * 3600 + *minutes * 60 + *seconds;
}

// AM or PM, and a time zone.
void takeWordsAfterClock(std::string_view& text, double& clock) {
    constexpr double kHalfDay = 12 * 3600;
    const auto isCapitals = [](std::string_view word) {
        return word.size() > 1 && std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; });
    };
    if (firstWord(text) == "AM" || firstWord(text) == "PM")
        clock = std::fmod(clock, kHalfDay) + (takeWord(text) == "PM" ? kHalfDay : 0);
    if (isCapitals(firstWord(text))) takeWord(text);
}

} // namespace

std::optional<Timestamp> takeTimestamp(std::string_view& text) {
    const std::string_view whole = trimFront(text);
    if (const std::string_view word = firstWord(whole);
        word.substr(0, word.find('.')).size() == 10 && parseDecimal(word))
        return Timestamp{takeWord(text), *parseDecimal(word), true};

    std::string_view rest = whole;
    std::optional<double> date;
    std::optional<double> clock;
    for (int words = 0; !clock; ++words) {
        const std::string_view word = takeWord(rest);
        if (word.empty() || words > kMostWordsOfDate) return std::nullopt;
        if (!date) date = parseDate(trimFront(word, '['));
        clock = parseClock(word);
    }
    takeWordsAfterClock(rest, *clock);
    const std::string_view year = firstWord(rest);
    if (isLetter(whole[0]) && year.size() == 4 && year.starts_with("20")) takeWord(rest);
    text = rest;
    return Timestamp{whole.substr(0, whole.size() - rest.size()), date.value_or(0) + *clock,
                     date.has_value()};
}

} // namespace lockstep::reports
