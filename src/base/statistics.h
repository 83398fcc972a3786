#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Statistics that assume no distribution: timings have long tails, and often two modes.
// No function here takes an empty sample.
namespace lockstep {

double median(std::vector<double> values);

// Interpolates between neighbours, as R's default and NumPy do. `share` is from 0 to 1.
double quantile(std::vector<double> values, double share);

// A median, with the sign test's interval: two of the values, which enclose the true median at least
// 95 times in 100.
struct Estimate {
    static constexpr std::size_t kFewestValues = 6; // with fewer, even their range falls short of 95%

    double median = 0;
    double low = 0;
    double high = 0;
    bool confident = false; // otherwise low and high are just the range

    static Estimate of(std::vector<double> values);
};

// How one series differs from another, whose values were each taken just beside its own.
struct Difference {
    enum class Verdict : std::uint8_t { TooFew, Unclear, More, Less };

    // Code layout alone moves a figure this much, and the same way in every run.
    static constexpr double kNegligible = 1.02;

    Estimate ratio; // of the pairs; 0/0 counts as 1, and x/0 as infinity
    Verdict verdict = Verdict::TooFew;

    static Difference of(std::span<const double> values, std::span<const double> baseline);
};

} // namespace lockstep
