#include "base/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace lockstep {
namespace {

// The largest k for which fewer than k heads in `count` tosses has a chance of at most 2.5%.
std::size_t rankOfLowerBound(std::size_t count) {
    const auto tosses = static_cast<double>(count);
    double logChance = -tosses * std::numbers::ln2; // as a logarithm, since 2^-count can underflow
    double tail = std::exp(logChance);
    std::size_t rank = 0;
    while (tail <= 0.025) {
        const auto heads = static_cast<double>(++rank);
        logChance += std::log((tosses - heads + 1) / heads);
        tail += std::exp(logChance);
    }
    return rank;
}

} // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     place - std::floor(place));
}

Estimate Estimate::of(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t rank = rankOfLowerBound(values.size());
    const std::size_t outside = rank == 0 ? 0 : rank - 1;
    return {lockstep::median(values), values[outside], values[values.size() - 1 - outside], rank > 0};
}

Difference Difference::of(std::span<const double> values, std::span<const double> baseline) {
    std::vector<double> ratios;
    for (std::size_t pair = 0; pair < std::min(values.size(), baseline.size()); ++pair) {
        if (baseline[pair] != 0) {
            ratios.push_back(values[pair] / baseline[pair]);
        } else {
            ratios.push_back(values[pair] == 0 ? 1 : std::numeric_limits<double>::infinity());
        }
    }
    const Estimate ratio = Estimate::of(ratios);
    if (!ratio.confident) return {ratio, Verdict::TooFew};
    if (ratio.low > kNegligible) return {ratio, Verdict::More};
    return {ratio, ratio.high < 1 / kNegligible ? Verdict::Less : Verdict::Unclear};
}

} // namespace lockstep
