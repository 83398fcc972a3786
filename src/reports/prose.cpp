#include "reports/prose.h"

#include <array>

#include "reports/words.h"

namespace lockstep::reports {
namespace {

constexpr std::size_t kLongestLabel = 80;
constexpr std::string_view kOrnaments = " \t=-*#_~:`";

template <std::size_t kSize>
bool isAmong(std::string_view word, const std::array<std::string_view, kSize>& words) {
    const auto sameLetter = [](char given, char lower) { return (given | ' ') == lower; };
    return std::ranges::any_of(
        words, [&](std::string_view each) { return std::ranges::equal(word, each, sameLetter); });
}

// The next run of letters, digits and underscores, so that a symbol stays whole.
std::string_view takeName(std::string_view& text) {
    takeWhile(text, [](char c) { return !isNameCharacter(c); });
    return takeWhile(text, isNameCharacter);
}

} // namespace

bool isSentence(std::string_view line) {
    static constexpr auto kCommon =
        std::to_array<std::string_view>({"the", "of", "to", "is", "was", "are", "from", "and", "with", "than",
                                         "for", "it", "we", "on", "at"});
    int plain = 0;
    bool common = false;
    for (auto word = takeWord(line); !word.empty(); word = takeWord(line)) {
        plain += std::ranges::all_of(word, isLetter) ? 1 : 0;
        common = common || isAmong(word, kCommon);
    }
    return common && plain >= 3;
}

bool namesARun(std::string_view line) {
    static constexpr auto kTelling = std::to_array<std::string_view>(
        {"before", "after", "patch", "patched", "unpatched", "baseline", "vanilla", "mainline", "reverted"});
    static constexpr auto kTellingAtFirst =
        std::to_array<std::string_view>({"old", "new", "with", "without", "fixed", "upstream"});
    constexpr int kMostWords = 8;
    const bool pointsBack = line.starts_with('^') || line.starts_with("<-");
    const bool headsATable = contains(line, "    ");
    if (line.size() > kLongestLabel || pointsBack || headsATable || contains(line, "[PATCH")) return false;
    int words = 0;
    bool tells = false;
    for (auto word = takeName(line); !word.empty(); word = takeName(line), ++words)
        tells = tells || isAmong(word, kTelling) || (words == 0 && isAmong(word, kTellingAtFirst));
    return tells && words <= kMostWords;
}

bool isCaption(std::string_view line) {
    return trimBack(line, '*').ends_with(':') || namesARun(line);
}

bool isCommand(std::string_view line) {
    static constexpr auto kPrograms =
        std::to_array<std::string_view>({"sudo", "perf", "vmstat", "fio", "cat", "grep", "head"});
    return contains(line, "$ ") || contains(line, "# ") || line.starts_with("[ perf ") ||
           isAmong(firstWord(line), kPrograms);
}

std::string labelFrom(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(kOrnaments), line.size()));
    return excerpt(line.substr(0, line.find_last_not_of(kOrnaments) + 1), kLongestLabel);
}

std::string excerpt(std::string_view line, std::size_t length) {
    std::string text;
    for (auto word = takeWord(line); !word.empty() && text.size() <= length; word = takeWord(line))
        text.append(text.empty() ? "" : " ").append(word.substr(0, length + 1));
    if (text.size() <= length) return text;
    std::size_t end = length;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;
    return text.substr(0, end) + "…";
}

} // namespace lockstep::reports
