#include "ui/sweep/machine_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "ui/controls/text.h"

namespace lockstep::ui {

void MachineView::show(const QString& name, const Host& host, const threads::LatencyMap& latency) {
    title_ = name + ": " + qs(host.cpuModel);
    host_ = host;
    latency_ = latency;
    emit changed();
}

QString MachineView::parts() const {
    std::string text = fmt::format("{}, {}, {} and {}, with {} usable.", plural(host_.packages, "package"),
                                   plural(host_.numaNodes, "NUMA node"), plural(host_.cores, "core"),
                                   plural(host_.logicalCpus, "logical CPU"), host_.usableCpus());
    if (host_.quota) text += fmt::format(" A quota allows {:.3g} CPUs.", *host_.quota);
    if (host_.cores > 0 && host_.cores < host_.logicalCpus)
        text += " CPUs in one box are SMT siblings: they share a core.";
    return qs(text);
}

bool MachineView::hybrid() const {
    return std::ranges::any_of(host_.topology, &CpuPlace::efficiency);
}

QString MachineView::latencyNote() const {
    if (host_.allowedCpus.size() < 2)
        return "With one CPU, a cache line has nowhere to go, so there is nothing to measure.";
    if (host_.synthetic)
        return "Threads cannot be pinned to a synthetic topology, so there is nothing to measure.";
    if (latency_.cpus.empty()) return "Measuring…";
    const std::vector<double> ns = latency_.figures();
    if (ns.empty())
        return "No two pinned threads got to run at once. Close other programs, and measure again.";

    const auto [least, most] = std::ranges::minmax(ns);
    std::string text = "A contended lock pays this at each handover: " + formatDuration(least) +
                       (ns.size() == 1 ? "." : " to " + formatDuration(most) + ".");
    const std::size_t count = latency_.cpus.size();
    if (count < host_.allowedCpus.size())
        text += fmt::format(" This is a sample of {} of the {} CPUs.", count, host_.allowedCpus.size());
    if (ns.size() < count * (count - 1) / 2) text += " Blank pairs were too busy to measure.";
    return qs(text);
}

QString MachineView::describePair(std::size_t row, std::size_t column) const {
    if (latency_.ns[row][column] == 0) return {};
    std::string text = fmt::format("CPU {} to CPU {}: {}.", latency_.cpus[row], latency_.cpus[column],
                                   formatDuration(latency_.ns[row][column]));
    const auto one = std::ranges::find(host_.topology, latency_.cpus[row], &CpuPlace::cpu);
    const auto other = std::ranges::find(host_.topology, latency_.cpus[column], &CpuPlace::cpu);
    if (one == host_.topology.end() || other == host_.topology.end()) return qs(text);
    for (const auto& [part, name] : {std::pair{&CpuPlace::core, "a core"},
                                     {&CpuPlace::l2, "an L2 cache"},
                                     {&CpuPlace::l3, "an L3 cache"},
                                     {&CpuPlace::package, "a package, but no cache"}}) {
        if ((*one).*part >= 0 && (*one).*part == (*other).*part)
            return qs(text + " They share " + name + ".");
    }
    return qs(text + (one->package == other->package ? "" : " They are in different packages."));
}

} // namespace lockstep::ui
