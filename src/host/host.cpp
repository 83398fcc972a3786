#include "host/host.h"

#include <fmt/format.h>
#include <hwloc.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <stdexcept>

#include "base/parse.h"
#include "host/quota.h"

namespace lockstep {
namespace {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Bitmap newBitmap() {
    return {hwloc_bitmap_alloc(), hwloc_bitmap_free};
}

hwloc_topology_t thisMachine() {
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

int countOf(hwloc_topology_t machine, hwloc_obj_type_t type) {
    return std::max(0, hwloc_get_nbobjs_by_type(machine, type));
}

std::vector<int> allowedCpusSpreadOverCores(hwloc_topology_t machine) {
    const Bitmap mask = newBitmap();
    if (hwloc_get_cpubind(machine, mask.get(), HWLOC_CPUBIND_THREAD) != 0) hwloc_bitmap_fill(mask.get());

    std::vector<std::pair<int, int>> ranked; // (allowed siblings before it on its core, CPU)
    hwloc_obj_t core = nullptr;
    int rank = 0;
    for (hwloc_obj_t cpu = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, 0); cpu != nullptr;
         cpu = cpu->next_cousin) {
        if (hwloc_bitmap_isset(mask.get(), cpu->os_index) == 0) continue;
        hwloc_obj_t itsCore = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_CORE, cpu);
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

std::vector<Cache> dataCaches(hwloc_topology_t machine) {
    std::vector<Cache> found;
    for (const hwloc_obj_type_t type : {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE}) {
        if (const auto* first = hwloc_get_obj_by_type(machine, type, 0)) {
            found.push_back({static_cast<int>(first->attr->cache.depth), first->attr->cache.size,
                             countOf(machine, type)});
        }
    }
    return found;
}

std::string modelName(hwloc_topology_t machine) {
    hwloc_obj_t package = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PACKAGE, 0);
    const char* model = package == nullptr ? nullptr : hwloc_obj_get_info_by_name(package, "CPUModel");
    return model == nullptr ? "unknown CPU" : model;
}

// What hwloc knows of the kind of core that holds `cpu`, or "".
std::string_view kindInfo(hwloc_topology_t machine, hwloc_obj_t cpu, std::string_view name) {
    const int kind = hwloc_cpukinds_get_by_cpuset(machine, cpu->cpuset, 0);
    unsigned count = 0;
    hwloc_info_s* infos = nullptr;
    if (kind < 0 || hwloc_cpukinds_get_info(machine, static_cast<unsigned>(kind), nullptr, nullptr, &count,
                                            &infos, 0) != 0)
        return {};
    for (const hwloc_info_s& info : std::span(infos, count)) {
        if (info.name == name) return info.value;
    }
    return {};
}

// hwloc's kinds also set apart cores that merely boost a little higher, so only a wide gap counts.
void markEfficiencyCores(hwloc_topology_t machine, std::vector<CpuPlace>& places) {
    const auto info = [machine](const CpuPlace& place, std::string_view name) {
        return kindInfo(machine, hwloc_get_pu_obj_by_os_index(machine, static_cast<unsigned>(place.cpu)),
                        name);
    };
    for (CpuPlace& place : places) place.efficiency = info(place, "CoreType") == "IntelAtom";
    for (const std::string_view name : {"LinuxCapacity", "FrequencyMaxMHz"}) {
        if (places.empty() || std::ranges::any_of(places, &CpuPlace::efficiency)) return;
        const auto speed = [&](const CpuPlace& place) {
            int value = 0;
            return readWhole(info(place, name), value) ? value : 0;
        };
        const int best = speed(std::ranges::max(places, {}, speed));
        for (CpuPlace& place : places) place.efficiency = speed(place) > 0 && speed(place) < 0.85 * best;
    }
}

std::vector<CpuPlace> placesOf(hwloc_topology_t machine) {
    const auto number = [](hwloc_obj_t part) {
        return part == nullptr ? -1 : static_cast<int>(part->logical_index);
    };
    const auto bytes = [](hwloc_obj_t cache) { return cache == nullptr ? 0 : cache->attr->cache.size; };
    std::vector<CpuPlace> places;
    for (hwloc_obj_t cpu = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, 0); cpu != nullptr;
         cpu = cpu->next_cousin) {
        const auto above = [&](hwloc_obj_type_t type) {
            return hwloc_get_ancestor_obj_by_type(machine, type, cpu);
        };
        places.push_back({.cpu = static_cast<int>(cpu->os_index),
                          .package = number(above(HWLOC_OBJ_PACKAGE)),
                          .node = hwloc_bitmap_first(cpu->nodeset),
                          .l3 = number(above(HWLOC_OBJ_L3CACHE)),
                          .l2 = number(above(HWLOC_OBJ_L2CACHE)),
                          .core = number(above(HWLOC_OBJ_CORE)),
                          .l3Bytes = bytes(above(HWLOC_OBJ_L3CACHE)),
                          .l2Bytes = bytes(above(HWLOC_OBJ_L2CACHE))});
    }
    markEfficiencyCores(machine, places);
    return places;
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
    if (synthetic)
        found.emplace_back("The topology is synthetic: it is not that of the CPUs that run the threads.");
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
    return of(thisMachine());
}

Host Host::of(hwloc_topology* machine) {
    const bool real = hwloc_topology_is_thissystem(machine) != 0;
    utsname system{};
    uname(&system);
    return {.cpuModel = modelName(machine),
            .architecture = system.machine,
            .kernel = system.release,
            .packages = countOf(machine, HWLOC_OBJ_PACKAGE),
            .numaNodes = countOf(machine, HWLOC_OBJ_NUMANODE),
            .cores = countOf(machine, HWLOC_OBJ_CORE),
            .logicalCpus = countOf(machine, HWLOC_OBJ_PU),
            .caches = dataCaches(machine),
            .topology = placesOf(machine),
            .synthetic = !real,
            .allowedCpus = allowedCpusSpreadOverCores(machine),
            .quota = real ? cpuQuota() : std::nullopt};
}

bool pinThisThread(int cpu) {
    // On a synthetic topology hwloc reports success without binding anything.
    if (hwloc_topology_is_thissystem(thisMachine()) == 0) return false;
    const Bitmap set = newBitmap();
    hwloc_bitmap_only(set.get(), static_cast<unsigned>(cpu));
    return hwloc_set_cpubind(thisMachine(), set.get(), HWLOC_CPUBIND_THREAD) == 0;
}

void lowerThisThreadsPriority() {
    constexpr int kNicest = 19;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNicest);
}

} // namespace lockstep
