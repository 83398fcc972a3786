#pragma once

#include <atomic>
#include <ctime>
#include <optional>

#include "race/machine/fault.h"

namespace lockstep::race {

// Lets another thread follow a search, and end it.
struct SearchMonitor {
    std::atomic<bool> cancelled{false};
    std::atomic<std::uint64_t> states{0};
    std::atomic<int> depth{0};
};

struct SearchLimits {
    std::uint64_t states = 50'000'000;
    double seconds = 60;
    std::size_t bytes = std::size_t{1} << 30;
    SearchMonitor* watch = nullptr;
    const std::atomic<bool>* interrupted = nullptr;
};

// The old names, until their last users are converted. Use the new ones.
using Allowance = SearchLimits;
using Watch = SearchMonitor;

// An allowance that is being used up.
class Budget {
public:
    explicit Budget(const SearchLimits& allowance)
        : allowance_(allowance), deadline_(now() + allowance.seconds) {}

    [[nodiscard]] const SearchLimits& allowance() const { return allowance_; }

    // Cheap enough to ask after every step that had to be run.
    [[nodiscard]] std::optional<Limit> exceeded(std::size_t bytes = 0) const {
        if ((allowance_.watch != nullptr && allowance_.watch->cancelled) ||
            (allowance_.interrupted != nullptr && *allowance_.interrupted))
            return Limit::Cancelled;
        if (bytes > allowance_.bytes) return Limit::Memory;
        return now() > deadline_ ? std::optional(Limit::Time) : std::nullopt;
    }

    // What is left, for a search within a search.
    [[nodiscard]] SearchLimits rest() const {
        SearchLimits left = allowance_;
        left.seconds = deadline_ - now();
        return left;
    }

private:
    static double now() {
        timespec time{};
        clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    }

    SearchLimits allowance_;
    double deadline_;
};

} // namespace lockstep::race
