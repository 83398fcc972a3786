#include "host/clock.h"

#include <limits>
#include <thread>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace lockstep {
namespace {

bool counterRateIsConstant() {
#ifdef __x86_64__
    constexpr unsigned kPowerLeaf = 0x80000007;
    constexpr unsigned kInvariantTsc = 1U << 8;
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    return __get_cpuid(kPowerLeaf, &eax, &ebx, &ecx, &edx) != 0 && (edx & kInvariantTsc) != 0;
#else
    return false;
#endif
}

} // namespace

const Clock& Clock::instance() {
    static const Clock clock;
    return clock;
}

Clock::Clock() : useCounter_(counterRateIsConstant()) {
    if (!useCounter_) return;

    struct Instant {
        Ticks ticks = 0;
        Ticks ns = 0;
    };
    // The tightest of several tries, because a preemption between the two readings would skew the rate.
    const auto readBoth = [this] {
        Instant best;
        Ticks tightest = std::numeric_limits<Ticks>::max();
        for (int attempt = 0; attempt < 8; ++attempt) {
            const Ticks before = now();
            const Ticks ns = steadyNanoseconds();
            const Ticks width = now() - before;
            if (width < tightest) {
                tightest = width;
                best = {before + width / 2, ns};
            }
        }
        return best;
    };
    const Instant start = readBoth();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const Instant end = readBoth();
    nsPerTick_ = static_cast<double>(end.ns - start.ns) / static_cast<double>(end.ticks - start.ticks);
}

} // namespace lockstep
