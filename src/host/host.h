#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

struct hwloc_topology;

namespace lockstep {

struct Cache {
    int level = 0;
    std::uint64_t bytes = 0;
    int count = 0;
};

// A logical CPU, and the parts of the machine that hold it. -1 means that there is no such part.
struct CpuPlace {
    int cpu = 0; // as the kernel numbers it
    int package = -1;
    int node = -1;
    int l3 = -1;
    int l2 = -1;
    int core = -1;
    std::uint64_t l3Bytes = 0;
    std::uint64_t l2Bytes = 0;
    bool efficiency = false; // one of the slower cores of a hybrid processor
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
    std::vector<CpuPlace> topology; // every CPU, allowed or not; those that share a part are neighbours
    bool synthetic = false;         // hwloc was told to describe another machine, as by HWLOC_SYNTHETIC

    // The affinity mask in pinning order: one CPU of each core first, then their SMT siblings.
    std::vector<int> allowedCpus;
    std::optional<double> quota;

    // How many threads can spin at once without being descheduled or throttled.
    [[nodiscard]] int usableCpus() const;

    // Whatever makes any measurement here doubtful.
    [[nodiscard]] std::vector<std::string> warnings() const;

    // Reads the calling thread's affinity mask and the quota afresh.
    static Host detect();
    static Host of(hwloc_topology* machine);
};

[[nodiscard]] bool pinThisThread(int cpu);

// Gives way to the window's thread, which would otherwise get one share among dozens of spinners.
void lowerThisThreadsPriority();

} // namespace lockstep
