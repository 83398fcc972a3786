#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <filesystem>
#include <mutex>

#include "base/exit_status.h"
#include "base/input_error.h"
#include "base/log.h"
#include "base/text_file.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/json_output.h"
#include "cli/progress.h"
#include "threads/labs/labs.h"
#include "threads/sweep/results_file.h"
#include "threads/sweep/sweep.h"

namespace lockstep::cli {
namespace {

// So that a slip in the name is found before the sweep, not after it.
void checkWritable(const std::string& file) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path folder = fs::absolute(file, error).parent_path();
    const bool blocked =
        fs::exists(file, error) && (!fs::is_regular_file(file, error) || ::access(file.c_str(), W_OK) != 0);
    if (blocked || !fs::is_directory(folder, error) || ::access(folder.c_str(), W_OK) != 0)
        throw InputError("Could not save '" + file +
                         "': give a plain file, in a folder that you can write to.");
}

void checkView(const SweepFlags& flags, const threads::SweepPlan& plan) {
    sweepMetric(plan.lab(), flags.metric);
    if (flags.against && std::ranges::find(plan.variants, *flags.against) == plan.variants.end())
        throw InputError("--against cannot be '" + *flags.against +
                         "'. Choose from: " + threads::listOf(plan.variants) + ".");
}

void printPlan(const threads::SweepPlan& plan, bool json, std::ostream& out) {
    if (json) {
        return printJson({{"lab", plan.lab().name},
                          {"variants", plan.variants},
                          {"axis", plan.axis},
                          {"values", plan.values},
                          {"repeats", plan.repeats},
                          {"seconds", plan.seconds},
                          {"runs", plan.runs()},
                          {"expected_seconds", plan.expectedSeconds()}},
                         out);
    }
    out << fmt::format(
        "{}: {}\n  {}: {}\n  {}\n  {}\n  {} in about {}\n", plan.lab().name, threads::listOf(plan.variants),
        plan.axis, fmt::join(plan.values, ", "), plan.conditions(), plan.method(),
        plural(static_cast<std::int64_t>(plan.runs()), "run"), threads::formatSpan(plan.expectedSeconds()));
}

void printSummary(const threads::NamedResults& sweep, const SweepFlags& flags, std::ostream& out) {
    const threads::SweepResults& results = sweep.results;
    const threads::SweepPlan& plan = results.plan;
    const threads::Metric metric = sweepMetric(plan.lab(), flags.metric);
    const std::string baseline = flags.against.value_or(results.baseline());
    out << fmt::format("{}{} over {}, measured on {}\n  {}\n  {}\n",
                       flags.open.empty() ? "" : sweep.name + ": ", plan.lab().name, plan.axis,
                       results.machine(), plan.conditions(), plan.method());
    if (const std::vector<double> ns = results.latency.figures(); !ns.empty()) {
        const auto [least, most] = std::ranges::minmax(ns);
        out << fmt::format("  a cache line crosses between CPUs in {}{}\n", formatDuration(least),
                           least == most ? "" : " to " + formatDuration(most));
    }
    const auto line = [&out](const threads::SummaryRow& row) {
        out << fmt::format("  {:<16}{:>14}  {:<20}{:<29}{:>11}\n", row.variant, row.median, row.interval,
                           row.verdict, fmt::join(row.beside, ""));
    };
    for (const std::int64_t value : results.measuredValues()) {
        out << '\n' << plan.describe(value) << '\n';
        line({"variant",
              metric.key,
              "95% interval",
              "against " + baseline,
              false,
              {"wait p50", "wait p99", "wait p99.9", "fairness"}});
        for (const threads::SummaryRow& row : summarise(results, value, metric, baseline)) line(row);
    }
}

// Saves every few seconds, so that a dropped connection or a killed job loses little.
threads::SweepEnd measureWithProgress(const threads::SweepPlan& plan, const Host& host,
                                      const std::optional<std::string>& output) {
    const Interrupt interrupt;
    log::info(fmt::format("sweeping {} over {}: {} in about {}", plan.lab().name, plan.axis,
                          plural(static_cast<std::int64_t>(plan.runs()), "run"),
                          threads::formatSpan(plan.expectedSeconds())));
    std::mutex mutex;
    threads::SweepProgress latest{.secondsLeft = plan.expectedSeconds()};
    const Progress progress([&] {
        const std::scoped_lock lock(mutex);
        return latest.text(plan);
    });
    auto nextSave = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    const auto betweenRuns = [&](const threads::SweepResults& results, const threads::SweepProgress& now) {
        {
            const std::scoped_lock lock(mutex);
            latest = now;
        }
        if (std::chrono::steady_clock::now() < nextSave) return;
        if (isatty(STDERR_FILENO) == 0) log::info(now.text(plan));
        try {
            if (output && results.runs() > 0) saveAtomically(*output, resultsJson(results));
        } catch (const InputError& error) {
            log::warn(error.what()); // the last save may yet succeed
        }
        nextSave = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    };
    return runSweep(plan, host, Interrupt::requested(), {.betweenRuns = betweenRuns});
}

int measureAndShow(const SweepFlags& flags, bool json, std::vector<threads::NamedResults>& sweeps,
                   std::ostream& out) {
    const Host host = Host::detect();
    const threads::SweepPlan plan = threads::SweepPlan::of(flags.request, host);
    checkView(flags, plan);
    if (flags.output) checkWritable(*flags.output);
    if (flags.planOnly) {
        printPlan(plan, json, out);
        return kExitFine;
    }
    const threads::SweepEnd end = measureWithProgress(plan, host, flags.output);
    sweeps.push_back(
        {flags.output ? std::filesystem::path(*flags.output).stem().string() : "This machine", end.results});
    for (const std::string& warning : end.results.warnings) log::warn(warning);

    int status = end.invariantBroke || faultsIn(end.results) > 0 ? kExitFault : kExitFine;
    std::string failure = end.failure;
    try { // before printing, which a closed pipe would cut short
        if (flags.output && end.results.runs() > 0) saveAtomically(*flags.output, resultsJson(end.results));
        if (!failure.empty() && !end.invariantBroke) status = kExitBadInput;
    } catch (const InputError& error) {
        failure = error.what();
        status = kExitBadInput;
    }
    if (json) {
        Json object = Json::parse(resultsJson(end.results));
        if (!failure.empty()) object["error"] = failure;
        printJson(object, out);
    } else if (!flags.csv) {
        printSummary(sweeps.back(), flags, out);
    }
    if (!failure.empty()) log::error(failure);
    return status;
}

int openAndShow(const std::string& file, const SweepFlags& flags, bool json,
                std::vector<threads::NamedResults>& sweeps, std::ostream& out) {
    try {
        const std::string bytes = readFile(file, threads::kMostResultsBytes);
        const threads::NamedResults sweep{std::filesystem::path(file).stem().string(),
                                          threads::parseResults(bytes, file)};
        checkView(flags, sweep.results.plan);
        const bool overlays = !sweeps.empty() && sweep.results.overlays(sweeps.front().results);
        if (flags.plot && !sweeps.empty() && !overlays)
            throw InputError(
                "'" + file +
                "' sweeps another lab or axis than the first file, so it cannot share its plot.");
        if (const auto warning = overlays ? mismatch(sweeps.front(), sweep) : std::nullopt)
            log::warn(*warning);
        for (const std::string& warning : sweep.results.warnings) log::warn(sweep.name + ": " + warning);
        if (json) {
            printJson(Json::parse(decodeText(bytes, file)), out);
        } else if (!flags.csv) {
            out << (sweeps.empty() ? "" : "\n");
            printSummary(sweep, flags, out);
        }
        sweeps.push_back(sweep);
        return kExitFine;
    } catch (const InputError& error) {
        log::error(error.what());
        if (json) printJson({{"file", file}, {"error", error.what()}}, out);
        return kExitBadInput;
    }
}

} // namespace

std::variant<int, WindowRequest> sweepCommand(SweepFlags flags, bool json, std::ostream& out) {
    if (!flags.lab && flags.open.empty())
        throw InputError("Name a lab to sweep, or --open saved results. Choose from: " +
                         threads::listOf(threads::allLabs(), &threads::Lab::name) + ".");
    if (flags.plot) {
        if (!flags.plot->ends_with(".png") && !flags.plot->ends_with(".svg") &&
            !flags.plot->ends_with(".pdf"))
            throw InputError("--plot cannot be '" + *flags.plot + "'. End its name in .png, .svg or .pdf.");
        if (flags.open.size() > threads::kMostOverlaid)
            throw InputError(fmt::format("A plot holds at most {} sweeps.", threads::kMostOverlaid));
        checkWritable(*flags.plot);
    }
    std::vector<threads::NamedResults> sweeps;
    int status = kExitFine;
    if (flags.lab) {
        flags.request.lab = *flags.lab;
        status = measureAndShow(flags, json, sweeps, out);
    }
    for (const std::string& file : flags.open)
        status = std::max(status, openAndShow(file, flags, json, sweeps, out));
    if (flags.csv && !sweeps.empty()) out << resultsCsv(sweeps);
    if (!flags.plot || sweeps.empty()) return status;

    out.flush();
    WindowRequest window{.page = "measure",
                         .theme = "light",
                         .plot = WindowRequest::Plot{.metric = flags.metric, .exitStatus = status},
                         .screenshot = flags.plot,
                         .afterSeconds = 0};
    for (const threads::NamedResults& sweep : sweeps)
        window.plot->sweeps.emplace_back(sweep.name, resultsJson(sweep.results));
    return window;
}

} // namespace lockstep::cli
