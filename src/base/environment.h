#pragma once

#include <cstdlib>
#include <string>

namespace lockstep {

// The variable's value, or "" if it is not set.
inline std::string environment(const char* name) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the environment only changes before any thread starts.
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

} // namespace lockstep
