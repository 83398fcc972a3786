#pragma once

#include <string_view>

#include "base/parse.h"

// Checks of single arguments. Each throws InputError with what would have been valid.
namespace lockstep::cli {

struct Size {
    int width;
    int height;
};
Size parseSize(std::string_view text);

} // namespace lockstep::cli
