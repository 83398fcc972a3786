#include "threads/sweep/conditions.h"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <fstream>
#include <sstream>

#include "base/parse.h"
#include "base/statistics.h"
#include "base/units.h"
#include "host/quota.h"

namespace lockstep::threads {
namespace {

double busySeconds(const Host& host, const std::filesystem::path& root) {
    double ticks = 0;
    std::ifstream file(root / "proc/stat");
    for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
        std::istringstream fields(line);
        std::string name;
        fields >> name;
        int cpu = 0;
        if (!readWhole(std::string_view(name).substr(3), cpu) ||
            std::ranges::find(host.allowedCpus, cpu) == host.allowedCpus.end())
            continue;
        // user, nice, system, idle, iowait, irq, softirq, steal
        for (const bool busy : {true, true, true, false, false, true, true, true}) {
            double value = 0;
            if (fields >> value && busy) ticks += value;
        }
    }
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

} // namespace

LoadReading LoadReading::take(const Host& host, const std::filesystem::path& root) {
    return {
        .wall = std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(),
        .busy = busySeconds(host, root),
        .own = static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
        .throttled = throttledSeconds(root)};
}

std::vector<std::string> loadWarnings(const Host& host, const LoadReading& before, const LoadReading& after) {
    std::vector<std::string> found;
    const double wall = after.wall - before.wall;
    if (const double throttled = after.throttled - before.throttled; throttled > 0.005 * wall) {
        found.push_back(
            fmt::format("A CPU quota held the threads back for {} in all, so some runs are too slow.",
                        formatDuration(throttled * 1e9)));
    }
    // The kernel counts in ticks, so each CPU's total can be one out.
    const auto cpus = static_cast<double>(host.allowedCpus.size());
    const double others = (after.busy - before.busy) - (after.own - before.own);
    if (wall > 0 && others > std::max(0.15, 0.02 * cpus) * wall + 0.02 * cpus) {
        found.push_back(fmt::format(
            "Other work kept {:.1f} of the {} busy on average. Close other programs, and measure again.",
            others / wall, plural(std::ssize(host.allowedCpus), "CPU")));
    }
    return found;
}

std::vector<std::string> latencyWarnings(const std::vector<double>& ns) {
    if (ns.size() < 2) return {};
    const double low = quantile(ns, 0.05);
    const double high = quantile(ns, 0.95);
    if (high < 1.5 * low) return {};
    return {fmt::format(
        "Cache-line latency between the same two CPUs moved from {} to {} during the sweep, as it does when "
        "virtual CPUs migrate. Trust the ratios between variants more than the curves’ heights.",
        formatDuration(std::round(low)), formatDuration(std::round(high)))};
}

} // namespace lockstep::threads
