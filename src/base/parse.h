#pragma once

#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

// Checks of single values that a user typed. Each throws InputError with what would have been valid.
namespace lockstep {

double parseSeconds(std::string_view flag, std::string_view text, double least, double most);
std::uint64_t parseCount(std::string_view flag, std::string_view text, std::uint64_t least,
                         std::uint64_t most);

// The index of `text` among `choices`.
int parseChoice(std::string_view flag, std::string_view text, std::span<const std::string_view> choices);
int parseChoice(std::string_view flag, std::string_view text,
                std::initializer_list<std::string_view> choices);

// False, and no exception, unless all of `text` is the number.
template <class Number>
bool readWhole(std::string_view text, Number& number) {
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    return error == std::errc{} && end == last;
}

} // namespace lockstep
