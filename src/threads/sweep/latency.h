#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "host/host.h"

namespace lockstep::threads {

// How long a cache line takes from one CPU to another, in nanoseconds: half the round trip of a word that
// two pinned threads write in turn. Nothing if they could not be pinned, or never ran at the same time.
std::optional<double> lineLatency(int firstCpu, int secondCpu);

struct LatencyMap {
    static constexpr std::size_t kMostCpus = 32;
    static constexpr double kMostSeconds = 3; // pairs that are left by then stay unmeasured

    std::vector<int> cpus;               // in the order of the topology
    std::vector<std::vector<double>> ns; // square and symmetric; 0 where there is no figure

    [[nodiscard]] std::vector<double> figures() const; // one for each pair that has one

    // The allowed CPUs, or on a large machine an even sample of them, taken two neighbours at a time so
    // that the closest pairs are seen too.
    static std::vector<int> sampleOf(const Host& host);

    static LatencyMap measure(const Host& host, const std::atomic<bool>& cancelled);
};

} // namespace lockstep::threads
