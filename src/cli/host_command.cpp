#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/exit_status.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "host/clock.h"

namespace lockstep::cli {
namespace {

int showHost(bool json, std::ostream& out) {
    const Host host = Host::detect();
    if (json) {
        printJson(threads::toJson(host), out);
        return kExitFine;
    }
    const auto row = [&out](std::string_view name, std::string_view value) {
        out << fmt::format("{:<15}{}\n", name, value);
    };
    row("Usable CPUs", std::to_string(host.usableCpus()));
    row("Affinity mask", fmt::format("{}", fmt::join(host.allowedCpus, " ")));
    row("CPU quota", host.quota ? fmt::format("{:.3g} CPUs", *host.quota) : "none");
    row("Processor", fmt::format("{} ({})", host.cpuModel, host.architecture));
    row("Topology",
        fmt::format("{}, {}, {}, {}", plural(host.packages, "package"), plural(host.numaNodes, "NUMA node"),
                    plural(host.cores, "core"), plural(host.logicalCpus, "logical CPU")));
    for (const Cache& cache : host.caches) {
        row(fmt::format("L{} cache", cache.level),
            fmt::format("{} x {}", cache.count, formatBytes(static_cast<double>(cache.bytes))));
    }
    row("Kernel", host.kernel);
    row("Clock", Clock::instance().name());
    for (const std::string& warning : host.warnings()) row("Warning", warning);
    return kExitFine;
}

} // namespace

Command hostCommand() {
    return {{"host", "Usable CPUs, topology and quota", "lockstep host --json"}, showHost};
}

} // namespace lockstep::cli
