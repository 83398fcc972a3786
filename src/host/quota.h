#pragma once

#include <filesystem>
#include <optional>

namespace lockstep {

// The CPU time that this process's control groups allow, in CPUs; nothing if there is no limit.
// Reads cgroup v1 and v2, and takes the tightest limit of any ancestor. Tests pass their own `root`.
std::optional<double> cpuQuota(const std::filesystem::path& root = "/");

// For how long those groups have been held back by their quotas so far, summed over CPUs.
double throttledSeconds(const std::filesystem::path& root = "/");

} // namespace lockstep
