#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace lockstep::threads {

// Durations on a log scale, two buckets to each doubling: [4, 6), [6, 8), [8, 12) ... nanoseconds.
struct Histogram {
    static constexpr std::size_t kBuckets = 72; // up to a minute

    std::array<std::uint64_t, kBuckets> counts{};

    static constexpr std::size_t bucketOf(std::uint64_t ns) {
        if (ns < 2) return 0;
        const auto doubling = static_cast<std::size_t>(std::bit_width(ns)) - 1;
        return std::min(2 * doubling + (ns >> (doubling - 1) & 1), kBuckets - 1);
    }

    static double lowerEdge(std::size_t bucket) {
        return std::ldexp(bucket % 2 == 0 ? 1.0 : 1.5, static_cast<int>(bucket / 2));
    }

    [[nodiscard]] std::uint64_t total() const {
        return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    }
};

} // namespace lockstep::threads
