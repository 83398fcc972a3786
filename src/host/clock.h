#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace lockstep {

using Ticks = std::uint64_t;

// The cheapest steady clock on this machine: the time-stamp counter where its rate is constant,
// std::chrono::steady_clock elsewhere.
class Clock {
public:
    // The first call takes a few milliseconds to measure the counter's rate.
    static const Clock& instance();

    [[nodiscard]] Ticks now() const {
#ifdef __x86_64__
        if (useCounter_) [[likely]]
            return __builtin_ia32_rdtsc();
#endif
        return steadyNanoseconds();
    }

    [[nodiscard]] double toNanoseconds(Ticks ticks) const { return static_cast<double>(ticks) * nsPerTick_; }
    [[nodiscard]] Ticks fromNanoseconds(std::int64_t ns) const {
        return static_cast<Ticks>(static_cast<double>(ns) / nsPerTick_);
    }
    [[nodiscard]] const char* name() const { return useCounter_ ? "tsc" : "steady_clock"; }

private:
    Clock();

    static Ticks steadyNanoseconds() {
        return static_cast<Ticks>(
            std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
    }

    bool useCounter_ = false;
    double nsPerTick_ = 1;
};

// Tells the core that this is a spin loop, which saves power and leaves room for an SMT sibling.
inline void cpuRelax() {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("yield" ::: "memory");
#else
    std::atomic_signal_fence(std::memory_order_seq_cst);
#endif
}

} // namespace lockstep
