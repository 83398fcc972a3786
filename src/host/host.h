#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

struct Cache {
    int level = 0;
    std::uint64_t bytes = 0;
    int count = 0;
};

// The machine, as far as this process may use it.
struct Host {
    std::string cpuModel;
    std::string architecture;
    std::string kernel;
    int packages = 0;
    int numaNodes = 0;
    int cores = 0;
    int logicalCpus = 0;
    std::vector<Cache> caches;

    // The affinity mask in pinning order: one CPU of each core first, then their SMT siblings.
    std::vector<int> allowedCpus;
    std::optional<double> quota;

    // How many threads can spin at once without being descheduled or throttled.
    [[nodiscard]] int usableCpus() const;

    // Whatever makes any measurement here doubtful.
    [[nodiscard]] std::vector<std::string> warnings() const;

    // Reads the calling thread's affinity mask and the quota afresh.
    static Host detect();
};

[[nodiscard]] bool pinThisThread(int cpu);

// Gives way to the window's thread, which would otherwise get one share among dozens of spinners.
void lowerThisThreadsPriority();

} // namespace lockstep
