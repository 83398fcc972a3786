#pragma once

#include <stdexcept>

namespace lockstep {

// Something the user gave is wrong. The message names the cause and the valid choices; the exit status is 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace lockstep
