#pragma once

#include <atomic>
#include <ctime>
#include <optional>

#include "race/machine/fault.h"

namespace lockstep::race {

// Lets another thread follow a search, and end it.
struct Watch {
    std::atomic<bool> cancelled{false};
    std::atomic<std::uint64_t> states{0};
    std::atomic<int> depth{0};
};

struct Allowance {
    std::uint64_t states = 50'000'000;
    double seconds = 60;
    std::size_t bytes = std::size_t{1} << 30;
    Watch* watch = nullptr;
    const std::atomic<bool>* interrupted = nullptr;
};

// An allowance that is being used up.
class Budget {
public:
    explicit Budget(const Allowance& allowance)
        : allowance_(allowance), deadline_(now() + allowance.seconds) {}

    [[nodiscard]] const Allowance& allowance() const { return allowance_; }

    // Cheap enough to ask after every step that had to be run.
    [[nodiscard]] std::optional<Limit> exceeded(std::size_t bytes = 0) const {
        if ((allowance_.watch != nullptr && allowance_.watch->cancelled) ||
            (allowance_.interrupted != nullptr && *allowance_.interrupted))
            return Limit::Cancelled;
        if (bytes > allowance_.bytes) return Limit::Memory;
        return now() > deadline_ ? std::optional(Limit::Time) : std::nullopt;
    }

    // What is left, for a search within a search.
    [[nodiscard]] Allowance rest() const {
        Allowance left = allowance_;
        left.seconds = deadline_ - now();
        return left;
    }

private:
    static double now() {
        timespec time{};
        clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    }

    Allowance allowance_;
    double deadline_;
};

} // namespace lockstep::race
