#pragma once

#include <QString>

#include <functional>

#include "base/input_error.h"

namespace lockstep::test {

// The message with which `action` turns its input down.
inline QString refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace lockstep::test
