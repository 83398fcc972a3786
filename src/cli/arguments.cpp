#include "cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/input_error.h"
#include "labs/lab.h"

namespace lockstep::cli {
namespace {

template <class Number>
bool readWhole(std::string_view text, Number& number) {
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    return error == std::errc{} && end == last;
}

} // namespace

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
    const auto* found = std::ranges::find(choices, text);
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    throw InputError(fmt::format("{} cannot be '{}'. Choose from: {}.", flag, text, listOf(choices)));
}

Size parseSize(std::string_view text) {
    constexpr Size kLeast{640, 400};
    constexpr Size kMost{7680, 4320};
    Size size{};
    const auto cross = text.find_first_of("xX");
    if (cross != std::string_view::npos && readWhole(text.substr(0, cross), size.width) &&
        readWhole(text.substr(cross + 1), size.height) && size.width >= kLeast.width &&
        size.width <= kMost.width && size.height >= kLeast.height && size.height <= kMost.height) {
        return size;
    }
    throw InputError(fmt::format("--size cannot be '{}'. Give WIDTHxHEIGHT, from {}x{} to {}x{}.", text,
                                 kLeast.width, kLeast.height, kMost.width, kMost.height));
}

} // namespace lockstep::cli
