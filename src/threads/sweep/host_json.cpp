#include "threads/sweep/host_json.h"

#include "host/clock.h"

namespace lockstep::threads {

nlohmann::ordered_json toJson(const Host& host) {
    using Json = nlohmann::ordered_json;
    Json caches = Json::array();
    for (const Cache& cache : host.caches) {
        caches.push_back({{"level", cache.level}, {"bytes", cache.bytes}, {"count", cache.count}});
    }
    return {{"usable_cpus", host.usableCpus()},
            {"allowed_cpus", host.allowedCpus},
            {"quota_cpus", host.quota ? Json(*host.quota) : Json()},
            {"cpu_model", host.cpuModel},
            {"architecture", host.architecture},
            {"kernel", host.kernel},
            {"packages", host.packages},
            {"numa_nodes", host.numaNodes},
            {"cores", host.cores},
            {"logical_cpus", host.logicalCpus},
            {"caches", caches},
            {"clock", Clock::instance().name()},
            {"warnings", host.warnings()}};
}

} // namespace lockstep::threads
