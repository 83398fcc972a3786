#include "base/lock_stat.h"

#include <fmt/format.h>

#include <array>

namespace lockstep {
namespace {

using Row = const LockStatRow&;

constexpr std::array<LockStatColumn, 12> kColumns{{
    {"con-bounces", "con_bounces", false, "Contentions in which the lock had last been taken on another CPU.",
     [](Row row) { return static_cast<double>(row.conBounces); }},
    {"contentions", "contentions", false,
     "Acquisitions whose first attempt failed, so that they had to wait.",
     [](Row row) { return static_cast<double>(row.contentions); }},
    {"waittime-min", "wait_min_us", true,
     "The shortest wait, from the failed first attempt to the acquisition.",
     [](Row row) { return row.wait.min; }},
    {"waittime-max", "wait_max_us", true,
     "The longest wait. It may span the holds of all who were ahead in the queue.",
     [](Row row) { return row.wait.max; }},
    {"waittime-total", "wait_total_us", true,
     "All waits added up over all CPUs, so it can exceed the run's length.",
     [](Row row) { return row.wait.total; }},
    {"waittime-avg", "wait_avg_us", true, "The total wait divided by contentions, not by acquisitions.",
     [](Row row) { return row.waitAverage(); }},
    {"acq-bounces", "acq_bounces", false,
     "Acquisitions on another CPU than the one before. It compares CPU numbers; it does not count cache "
     "misses.",
     [](Row row) { return static_cast<double>(row.acqBounces); }},
    {"acquisitions", "acquisitions", false, "Completed holds, contended or not.",
     [](Row row) { return static_cast<double>(row.acquisitions); }},
    {"holdtime-min", "hold_min_us", true, "The shortest time from acquisition to release.",
     [](Row row) { return row.hold.min; }},
    {"holdtime-max", "hold_max_us", true,
     "The longest hold. A mutex's holder may have slept. A kernel spinlock's keeps its CPU, so a long hold "
     "is long work, an interrupt or a paused virtual CPU.",
     [](Row row) { return row.hold.max; }},
    {"holdtime-total", "hold_total_us", true, "All holds added up.", [](Row row) { return row.hold.total; }},
    {"holdtime-avg", "hold_avg_us", true, "The total hold time divided by acquisitions.",
     [](Row row) { return row.holdAverage(); }},
}};

constexpr std::size_t kRulerWidth = 221;

std::string siteList(const std::string& name, const std::vector<LockStatRow::Site>& sites) {
    std::string text = fmt::format("{:>40}\n", std::string(name.size(), '-'));
    // A site is named for the part that it plays; it has no one address, so that field is zero.
    for (const auto& site : sites) {
        text += fmt::format("{:>40} {:>14} {:>29} {}\n", name, site.count, "[<0000000000000000>]", site.name);
    }
    return text;
}

} // namespace

std::span<const LockStatColumn> lockStatColumns() {
    return kColumns;
}

std::string lockStatText(std::span<const LockStatRow> rows) {
    const std::string ruler = std::string(kRulerWidth, '-') + "\n";
    std::string text = "lock_stat version 0.4\n" + ruler + fmt::format("{:>40}", "class name");
    for (const auto& column : kColumns) text += fmt::format(" {:>14}", column.heading);
    text += "\n" + ruler + "\n";

    for (const LockStatRow& row : rows) {
        text += fmt::format("{:>40}:", row.name);
        const char* gap = "";
        for (const auto& column : kColumns) {
            text += fmt::format("{}{:>14.{}f}", gap, column.read(row), column.isTime ? 2 : 0);
            gap = " ";
        }
        text += "\n";
        if (row.contentions == 0) continue;
        text += siteList(row.name, row.waiterSites) + siteList(row.name, row.holderSites);
        text += "\n" + std::string(kRulerWidth, '.') + "\n\n";
    }
    return text;
}

} // namespace lockstep
