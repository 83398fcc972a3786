#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::reports {

// What a logger puts before every line. It is known by the shape of one example: the same punctuation, with
// any number for a number, any word for a word, and any blanks.
class Prefix {
public:
    Prefix() = default;
    explicit Prefix(std::string_view example) : example_(example) {}

    [[nodiscard]] const std::string& example() const { return example_; }

    // The start of the line, if it has that shape.
    [[nodiscard]] std::optional<std::string_view> in(std::string_view line) const;

    // The line without mail's quoting and this prefix. The indentation after them stays.
    [[nodiscard]] std::string_view strip(std::string_view line) const;

private:
    std::string example_;
};

// The starts of the line that end where a prefix could.
std::vector<std::string_view> possiblePrefixes(std::string_view line);

// The words of a prefix without its numbers. They change with the host or the file, but not with the time.
std::string wordingOf(std::string_view prefix);

} // namespace lockstep::reports
