#include <fmt/format.h>

#include <array>

#include "base/exit_status.h"
#include "base/input_error.h"
#include "base/log.h"
#include "base/parse.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/json_output.h"
#include "threads/lab/timed_run.h"
#include "threads/labs/labs.h"

namespace lockstep::cli {
namespace {

constexpr double kShortestRun = 0.001;
constexpr double kLongestRun = 86400;
constexpr std::array<std::string_view, 3> kProbes{"none", "stats", "trace"}; // in the order of ProbeKind

struct RunOptions {
    std::optional<std::string> lab;
    request::LabOptions setup;
    std::string seconds = "1";
    std::string probe = "stats";
    bool lockStat = false;
};

request::Syntax declareRun(RunOptions& given) {
    const request::Words probes = request::namesIn(kProbes);
    const request::Options own{
        {"--seconds", "S", "How long to run (default 1)", &given.seconds},
        {"--probe", "PROBE", request::alternatives(probes, given.probe), &given.probe,
         request::oneOf(probes)},
        {"--lock-stat", "", "Print the locks as /proc/lock_stat 0.4 does", &given.lockStat}};
    return {"run", "One run of a lab at full speed",
            "lockstep run spinlock --variant mcs --threads 4 --set hold_ns=200",
            request::joined({{request::declareLab(given.lab)}, given.setup.declare(), own})};
}

struct Outcome {
    threads::Config config;
    std::string probe;
    Host host;
    threads::Tally tally;
    threads::Metrics metrics;
    std::vector<threads::InvariantResult> invariants;
    std::vector<std::string> warnings;
};

Json describe(const LockStatRow& row) {
    Json entry{{"name", row.name}};
    for (const LockStatColumn& column : lockStatColumns()) {
        const double value = column.read(row);
        entry[std::string(column.key)] =
            column.isTime ? Json(value) : Json(static_cast<std::uint64_t>(value));
    }
    return entry;
}

Json describe(const Outcome& run) {
    Json invariants = Json::array();
    for (const threads::InvariantResult& each : run.invariants)
        invariants.push_back({{"name", each.name}, {"held", each.held}});
    Json locks = Json::array();
    for (const LockStatRow& row : run.tally.locks) locks.push_back(describe(row));
    const auto counted =
        std::span(run.tally.operations).first(static_cast<std::size_t>(run.config.threads()));
    return {{"lab", run.config.lab().name},
            {"variant", run.config.variant()},
            {"threads", run.config.threads()},
            {"seconds", run.tally.seconds},
            {"probe", run.probe},
            {"settings", run.config.values()},
            {"host", threads::toJson(run.host)},
            {"warnings", run.warnings},
            {"metrics", run.metrics},
            {"ops_by_thread", std::vector(counted.begin(), counted.end())},
            {"invariants", invariants},
            {"locks", locks}};
}

void printLocks(const std::vector<LockStatRow>& rows, std::ostream& out) {
    const auto line = [&out](auto... cells) {
        out << fmt::format("  {:<23}{:>13}{:>13}{:>11}{:>11}{:>11}\n", cells...);
    };
    out << '\n';
    line("lock", "acquisitions", "contentions", "wait avg", "wait max", "hold avg");
    for (const LockStatRow& row : rows) {
        line(row.name, formatCount(static_cast<double>(row.acquisitions)),
             formatCount(static_cast<double>(row.contentions)), formatDuration(row.waitAverage() * 1000),
             formatDuration(row.wait.max * 1000), formatDuration(row.holdAverage() * 1000));
    }
}

void printTable(const Outcome& run, std::ostream& out) {
    const threads::Lab& lab = run.config.lab();
    out << fmt::format("{} {}: {} for {} s, probe {}, measured on {}\n", lab.name, run.config.variant(),
                       plural(run.config.threads(), "thread"), threeDigits(run.tally.seconds), run.probe,
                       run.host.cpuModel);
    const auto assignment = [&run](const threads::Setting& setting) {
        return setting.key + "=" + describeValue(setting, run.config[setting.key]);
    };
    out << "  " << listOf(lab.settings, assignment) << "\n\n";
    for (const threads::Metric& metric : lab.metrics) {
        out << fmt::format("  {:<23}{}\n", metric.key, formatValue(run.metrics.at(metric.key), metric.unit));
    }
    if (!run.tally.locks.empty()) printLocks(run.tally.locks, out);
    out << '\n';
    for (const threads::InvariantResult& each : run.invariants)
        out << fmt::format("  {:<8}{}\n", each.held ? "held" : "BROKEN", each.name);
}

int runLab(const RunOptions& given, bool json, std::ostream& out) {
    if (!given.lab)
        throw InputError(
            "Name a lab to run. Choose from: " + listOf(threads::allLabs(), &threads::Lab::name) + ".");
    const Host host = Host::detect();
    threads::Config config(threads::findLab(*given.lab), host);
    config.parseFlags(given.setup.variant, given.setup.threads, given.setup.settings);
    const double seconds = parseSeconds("--seconds", given.seconds, kShortestRun, kLongestRun);
    const auto probe = static_cast<threads::ProbeKind>(parseChoice("--probe", given.probe, kProbes));
    if (given.lockStat && probe == threads::ProbeKind::None) {
        throw InputError("--lock-stat needs statistics. Choose --probe from: stats, trace.");
    }

    const Interrupt interrupt;
    log::info(fmt::format("running {} {} on {} for {} s", config.lab().name, config.variant(),
                          plural(config.threads(), "thread"), seconds));
    threads::TimedRun run(config, host, {.probe = probe});
    std::vector<std::string> warnings = run.runFor(seconds, &Interrupt::requested());
    if (Interrupt::requested().load())
        warnings.emplace_back("The run was interrupted; the figures cover the part that ran.");

    const threads::Tally tally = run.tally();
    const Outcome outcome{config,           given.probe,        host, tally, run.metrics(tally),
                          run.invariants(), std::move(warnings)};
    for (const std::string& warning : outcome.warnings) log::warn(warning);
    for (const threads::InvariantResult& each : outcome.invariants) {
        if (!each.held) log::error("broken invariant: " + each.name);
    }

    if (json) {
        Json object = describe(outcome);
        if (given.lockStat) object["lock_stat"] = lockStatText(tally.locks);
        printJson(object, out);
    } else if (given.lockStat) {
        out << lockStatText(tally.locks);
    } else {
        printTable(outcome, out);
    }
    const bool raced = std::ranges::any_of(config.lab().metrics, [&outcome](const threads::Metric& metric) {
        return metric.isFault && outcome.metrics.at(metric.key) > 0;
    });
    return run.allHeld() && !raced ? kExitFine : kExitFault;
}

} // namespace

Command runCommand() {
    return commandOf(declareRun, runLab);
}

} // namespace lockstep::cli
