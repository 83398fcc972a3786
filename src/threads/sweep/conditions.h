#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "host/host.h"

// What else went on during a sweep, and so may be in its figures.
namespace lockstep::threads {

// Running totals, in seconds.
struct LoadReading {
    double wall = 0;
    double busy = 0;      // of the allowed CPUs, with what a hypervisor took from them
    double own = 0;       // this process's part of that
    double throttled = 0; // by a control group's quota

    // Tests pass their own `root`.
    static LoadReading take(const Host& host, const std::filesystem::path& root = "/");
};

std::vector<std::string> loadWarnings(const Host& host, const LoadReading& before, const LoadReading& after);

// `ns` holds the latency between the same two CPUs at many moments.
std::vector<std::string> latencyWarnings(const std::vector<double>& ns);

} // namespace lockstep::threads
