#include "reports/prefix.h"

#include "reports/mail.h"
#include "reports/words.h"

namespace lockstep::reports {
namespace {

constexpr std::size_t kLongestLoggedPrefix = 200;

bool isWordCharacter(char c) {
    return isNameCharacter(c) || static_cast<unsigned char>(c) >= 0x80;
}

// With the dots and dashes of a file's name, a host's or a date.
std::string_view takeLoggedWord(std::string_view& text) {
    if (text.empty() || !isWordCharacter(text[0])) return {};
    return takeWhile(text, [](char c) { return isWordCharacter(c) || c == '.' || c == '-' || c == '/'; });
}

bool hasLetters(std::string_view word) {
    return std::ranges::any_of(word, [](char c) { return isWordCharacter(c) && !isDigit(c); });
}

} // namespace

std::optional<std::string_view> Prefix::in(std::string_view line) const {
    if (example_.empty()) return std::nullopt;
    std::string_view rest = line;
    for (std::string_view shape = trimFront(example_); !shape.empty(); shape = trimFront(shape)) {
        rest = trimFront(rest);
        const std::string_view wanted = takeLoggedWord(shape);
        if (wanted.empty()) {
            if (!takePrefix(rest, shape.substr(0, 1))) return std::nullopt;
            shape.remove_prefix(1);
            continue;
        }
        const std::string_view word = takeLoggedWord(rest);
        if (word.empty() || (!hasLetters(wanted) && std::ranges::none_of(word, isDigit))) return std::nullopt;
    }
    if (isWordCharacter(example_.back()) && !rest.empty() && !isBlank(rest[0])) return std::nullopt;
    return line.substr(0, line.size() - rest.size());
}

std::string_view Prefix::strip(std::string_view line) const {
    line = unquoted(line);
    const auto found = in(line);
    if (!found) return line;
    line.remove_prefix(found->size());
    takePrefix(line, " ");
    return unquoted(line);
}

std::vector<std::string_view> possiblePrefixes(std::string_view line) {
    std::vector<std::string_view> starts;
    for (std::size_t end = 1; end < std::min(line.size(), kLongestLoggedPrefix); ++end) {
        const char last = line[end - 1];
        if (!isBlank(last) && (isBlank(line[end]) || contains(":|]>)+#,;=", {&last, 1})))
            starts.push_back(line.substr(0, end));
    }
    return starts;
}

std::string wordingOf(std::string_view prefix) {
    std::string wording;
    while (!prefix.empty()) {
        takeWhile(prefix, [](char c) { return !isWordCharacter(c); });
        const std::string_view word = takeLoggedWord(prefix);
        const bool isTime = !word.empty() && isDigit(word[0]) && (contains(word, "T") || word.ends_with('Z'));
        if (hasLetters(word) && !isTime) wording += word;
    }
    return wording;
}

} // namespace lockstep::reports
