#include "host/host.h"

#include <fmt/format.h>
#include <hwloc.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "host/quota.h"

namespace lockstep {
namespace {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Bitmap newBitmap() {
    return {hwloc_bitmap_alloc(), hwloc_bitmap_free};
}

hwloc_topology_t topology() {
    static const auto loaded = [] {
        hwloc_topology_t raw = nullptr;
        if (hwloc_topology_init(&raw) != 0) throw std::runtime_error("hwloc could not start");
        std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)> owner(raw, hwloc_topology_destroy);
        // Otherwise hwloc visits every CPU to run CPUID there, even those outside the affinity mask.
        hwloc_topology_set_flags(raw, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
        if (hwloc_topology_load(raw) != 0) throw std::runtime_error("hwloc could not read the CPU topology");
        return owner;
    }();
    return loaded.get();
}

int countOf(hwloc_obj_type_t type) {
    return std::max(0, hwloc_get_nbobjs_by_type(topology(), type));
}

std::vector<int> allowedCpusSpreadOverCores() {
    const Bitmap mask = newBitmap();
    if (hwloc_get_cpubind(topology(), mask.get(), HWLOC_CPUBIND_THREAD) != 0) hwloc_bitmap_fill(mask.get());

    std::vector<std::pair<int, int>> ranked; // (allowed siblings before it on its core, CPU)
    hwloc_obj_t core = nullptr;
    int rank = 0;
    for (hwloc_obj_t cpu = hwloc_get_obj_by_type(topology(), HWLOC_OBJ_PU, 0); cpu != nullptr;
         cpu = cpu->next_cousin) {
        if (hwloc_bitmap_isset(mask.get(), cpu->os_index) == 0) continue;
        hwloc_obj_t itsCore = hwloc_get_ancestor_obj_by_type(topology(), HWLOC_OBJ_CORE, cpu);
        rank = itsCore != nullptr && itsCore == core ? rank + 1 : 0;
        core = itsCore;
        ranked.emplace_back(rank, static_cast<int>(cpu->os_index));
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<int, int>::first);

    std::vector<int> cpus;
    cpus.reserve(ranked.size());
    for (const auto& entry : ranked) cpus.push_back(entry.second);
    return cpus;
}

std::vector<Cache> dataCaches() {
    std::vector<Cache> found;
    for (const hwloc_obj_type_t type : {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE}) {
        if (const auto* first = hwloc_get_obj_by_type(topology(), type, 0)) {
            found.push_back(
                {static_cast<int>(first->attr->cache.depth), first->attr->cache.size, countOf(type)});
        }
    }
    return found;
}

std::string modelName() {
    hwloc_obj_t package = hwloc_get_obj_by_type(topology(), HWLOC_OBJ_PACKAGE, 0);
    const char* model = package == nullptr ? nullptr : hwloc_obj_get_info_by_name(package, "CPUModel");
    return model == nullptr ? "unknown CPU" : model;
}

} // namespace

int Host::usableCpus() const {
    auto usable = static_cast<double>(allowedCpus.size());
    // Rounded down: two spinners under a quota of 1.5 would be throttled.
    if (quota) usable = std::min(usable, std::floor(*quota));
    return std::max(1, static_cast<int>(usable));
}

std::vector<std::string> Host::warnings() const {
    std::vector<std::string> found;
    if (usableCpus() == 1) {
        found.emplace_back("Only one CPU is usable, so the figures show scheduling rather than contention.");
    }
    if (quota && *quota < static_cast<double>(allowedCpus.size())) {
        found.push_back(fmt::format(
            "A control group limits this process to {:.3g} CPUs; beyond that its threads are throttled.",
            *quota));
    }
#if !defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    found.emplace_back("This is a debug or sanitizer build, so its figures are far too low.");
#endif
    return found;
}

Host Host::detect() {
    utsname system{};
    uname(&system);
    return {.cpuModel = modelName(),
            .architecture = system.machine,
            .kernel = system.release,
            .packages = countOf(HWLOC_OBJ_PACKAGE),
            .numaNodes = countOf(HWLOC_OBJ_NUMANODE),
            .cores = countOf(HWLOC_OBJ_CORE),
            .logicalCpus = countOf(HWLOC_OBJ_PU),
            .caches = dataCaches(),
            .allowedCpus = allowedCpusSpreadOverCores(),
            .quota = cpuQuota()};
}

bool pinThisThread(int cpu) {
    // On a synthetic topology hwloc reports success without binding anything.
    if (hwloc_topology_is_thissystem(topology()) == 0) return false;
    const Bitmap set = newBitmap();
    hwloc_bitmap_only(set.get(), static_cast<unsigned>(cpu));
    return hwloc_set_cpubind(topology(), set.get(), HWLOC_CPUBIND_THREAD) == 0;
}

void lowerThisThreadsPriority() {
    constexpr int kNicest = 19;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNicest);
}

} // namespace lockstep
