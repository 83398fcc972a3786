#include "base/parse.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/input_error.h"

namespace lockstep {

double parseSeconds(std::string_view flag, std::string_view text, double least, double most) {
    double seconds = 0;
    if (readWhole(text, seconds) && seconds >= least && seconds <= most) return seconds;
    throw InputError(
        fmt::format("{} cannot be '{}'. Give a number from {} to {}, such as 0.5.", flag, text, least, most));
}

std::uint64_t parseCount(std::string_view flag, std::string_view text, std::uint64_t least,
                         std::uint64_t most) {
    std::uint64_t count = 0;
    if (readWhole(text, count) && count >= least && count <= most) return count;
    throw InputError(
        fmt::format("{} cannot be '{}'. Give a whole number from {} to {}.", flag, text, least, most));
}

int parseChoice(std::string_view flag, std::string_view text,
                std::initializer_list<std::string_view> choices) {
    return parseChoice(flag, text, std::span(choices));
}

int parseChoice(std::string_view flag, std::string_view text, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, text);
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    throw InputError(
        fmt::format("{} cannot be '{}'. Choose from: {}.", flag, text, fmt::join(choices, ", ")));
}

} // namespace lockstep
