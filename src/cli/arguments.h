#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

// Checks of single arguments. Each throws InputError with what would have been valid.
namespace lockstep::cli {

double parseSeconds(std::string_view flag, std::string_view text, double least, double most);
std::uint64_t parseCount(std::string_view flag, std::string_view text, std::uint64_t least,
                         std::uint64_t most);

// The index of `text` among `choices`.
int parseChoice(std::string_view flag, std::string_view text,
                std::initializer_list<std::string_view> choices);

struct Size {
    int width;
    int height;
};
Size parseSize(std::string_view text);

} // namespace lockstep::cli
