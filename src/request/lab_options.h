#pragma once

#include "request/option.h"

namespace lockstep::request {

// How to set a lab up, as it was typed. threads::Config checks it.
struct LabOptions {
    std::optional<std::string> variant;
    std::optional<std::string> threads;
    Words settings; // KEY=VALUE

    Options declare();
};

Option declareLab(std::optional<std::string>& name);
Option declareSettings(Words& settings);

Choices anyVariant();

} // namespace lockstep::request
