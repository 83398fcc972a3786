#include <fmt/format.h>

#include "base/csv.h"
#include "threads/lab/trial.h"
#include "threads/sweep/results_file.h"

namespace lockstep::threads {
namespace {

// With a comma before each; empty where `values` lacks the key.
std::string cellsOf(const std::vector<std::string>& keys, const auto& values) {
    std::string cells;
    for (const std::string& key : keys) {
        const auto found = values.find(key);
        cells += found == values.end() ? "," : fmt::format(",{}", found->second);
    }
    return cells;
}

} // namespace

std::string resultsCsv(std::span<const NamedResults> sweeps) {
    std::vector<std::string> metrics;
    std::vector<std::string> settings;
    for (const NamedResults& sweep : sweeps) {
        for (const Metric& metric : sweepMetrics(sweep.results.plan.lab())) addNew(metrics, {metric.key});
        for (const Setting& setting : sweep.results.plan.lab().settings) addNew(settings, {setting.key});
    }
    std::string csv = "lab,variant,threads,round";
    for (const std::string& key : metrics) csv += "," + key;
    for (const std::string& key : settings) csv += ",set_" + key; // a metric may have the same key
    csv += ",placement,probe,seconds,name,machine\n";

    for (const auto& [name, results] : sweeps) {
        const SweepPlan& plan = results.plan;
        const std::string tail = fmt::format("{},{},{},{},{}", plan.placementName(), plan.probeName(),
                                             plan.seconds, quotedCell(name), quotedCell(results.machine()));
        for (const SweepPoint& point : results.points) {
            const Config config = plan.configAt(point.variant, point.value);
            for (std::size_t round = 0; round < point.runs.size(); ++round) {
                csv += fmt::format("{},{},{},{}{}{},{}\n", plan.lab().name, point.variant, config.threads(),
                                   round + 1, cellsOf(metrics, point.runs[round]),
                                   cellsOf(settings, config.values()), tail);
            }
        }
    }
    return csv;
}

} // namespace lockstep::threads
