#include "cli/arguments.h"

#include <fmt/format.h>

#include "base/input_error.h"

namespace lockstep::cli {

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
