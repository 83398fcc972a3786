#include "threads/sweep/placement.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace lockstep::threads {
namespace {

// For each CPU, the rank of its part at each level among the parts that share the level above.
// Sorting by those, finest first, deals the CPUs out like cards.
void spread(std::vector<CpuPlace>& places) {
    constexpr std::array kLevels{&CpuPlace::package, &CpuPlace::node, &CpuPlace::l3,
                                 &CpuPlace::l2,      &CpuPlace::core, &CpuPlace::cpu};
    std::map<std::vector<int>, std::map<int, int>> children;
    std::map<int, std::vector<int>> ranks;
    for (const CpuPlace& place : places) {
        std::vector<int> path{place.efficiency ? 1 : 0};
        for (const auto level : kLevels) {
            std::map<int, int>& seen = children[path];
            const int rank = seen.try_emplace(place.*level, static_cast<int>(seen.size())).first->second;
            ranks[place.cpu].insert(ranks[place.cpu].begin(), rank);
            path.push_back(place.*level);
        }
    }
    std::ranges::stable_sort(places, {}, [&ranks](const CpuPlace& place) {
        const std::vector<int>& own = ranks.at(place.cpu);
        return std::tie(own.front(), place.efficiency, own);
    });
}

} // namespace

std::vector<int> pinningOrder(const Host& host, Placement placement) {
    const std::set<int> allowed(host.allowedCpus.begin(), host.allowedCpus.end());
    std::vector<CpuPlace> places = host.topology;
    std::erase_if(places, [&allowed](const CpuPlace& place) { return !allowed.contains(place.cpu); });
    if (placement == Placement::Packed) {
        std::ranges::stable_sort(places, {}, &CpuPlace::efficiency);
    } else {
        spread(places);
    }
    std::vector<int> cpus(places.size());
    std::ranges::transform(places, cpus.begin(), &CpuPlace::cpu);
    return cpus;
}

} // namespace lockstep::threads
