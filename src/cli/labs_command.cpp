#include <fmt/format.h>

#include "base/exit_status.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "threads/lab/config.h"
#include "threads/labs/labs.h"

namespace lockstep::cli {
namespace {

Json describe(const threads::Setting& setting) {
    Json entry{{"key", setting.key},          {"unit", unitName(setting.unit)},
               {"default", setting.fallback}, {"min", setting.min},
               {"max", setting.max},          {"help", setting.help}};
    if (!setting.choices.empty()) entry["choices"] = setting.choices;
    return entry;
}

Json describe(const threads::Lab& lab) {
    Json entry{{"name", lab.name}, {"title", lab.title}, {"default_variant", lab.defaultVariant}};
    for (const threads::Variant& variant : lab.variants)
        entry["variants"].push_back({{"name", variant.name}, {"help", variant.summary}});
    for (const threads::Setting& setting : lab.settings) entry["settings"].push_back(describe(setting));
    for (const threads::Metric& metric : lab.metrics) {
        entry["metrics"].push_back(
            {{"key", metric.key}, {"unit", unitName(metric.unit)}, {"help", metric.help}});
    }
    entry["invariants"] = lab.invariants;
    return entry;
}

void print(const threads::Lab& lab, std::ostream& out) {
    const auto row = [&out](std::string_view name, std::string_view text) {
        out << fmt::format("    {:<23}{}\n", name, text);
    };
    out << lab.name << ": " << lab.title << "\n  Variants\n";
    for (const threads::Variant& variant : lab.variants) {
        row(variant.name, variant.summary + (variant.name == lab.defaultVariant ? " (default)" : ""));
    }
    out << "  Settings\n";
    for (const threads::Setting& setting : lab.settings) {
        row(setting.key, setting.help);
        row("",
            fmt::format("{}; default {}", describeRange(setting), describeValue(setting, setting.fallback)));
    }
    out << "  Metrics\n";
    for (const threads::Metric& metric : lab.metrics) row(metric.key, metric.help);
}

int listLabs(bool json, std::ostream& out) {
    if (json) {
        Json labs = Json::array();
        for (const threads::Lab& lab : threads::allLabs()) labs.push_back(describe(lab));
        printJson({{"labs", labs}}, out);
        return kExitFine;
    }
    const char* gap = "";
    for (const threads::Lab& lab : threads::allLabs()) {
        out << std::exchange(gap, "\n");
        print(lab, out);
    }
    return kExitFine;
}

} // namespace

Command labsCommand() {
    return {{"labs", "The labs, with their variants, settings and metrics", "lockstep labs"}, listLabs};
}

} // namespace lockstep::cli
