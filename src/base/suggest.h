#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

// " Did you mean 'x'?" for the candidate that a slip of the keys would explain, or "".
std::string didYouMean(std::string_view word, const std::vector<std::string_view>& candidates);

} // namespace lockstep
