#pragma once

#include "race/machine/models.h"

namespace lockstep::race {

// What a program is judged by.
struct Rules {
    Model model = kDefaultModel;
    bool races = false; // whether a data race is a fault

    bool operator==(const Rules&) const = default;
};

} // namespace lockstep::race
