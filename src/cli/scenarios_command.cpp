#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/exit_status.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "race/scenario/built_ins.h"

namespace lockstep::cli {
namespace {

using race::Expectation;

Json describe(const race::BuiltIn& scenario) {
    Json expected = Json::array();
    for (const Expectation& each : scenario.heading.expectations) {
        expected.push_back({{"model", nameOf(each.rules.model)},
                            {"races", each.rules.races},
                            {"defines", each.defines},
                            {"verdict", each.faults.empty() ? "holds" : "fails"},
                            {"faults", each.faults}});
        if (!each.observation.empty()) expected.back()["observation"] = each.observation;
    }
    return {{"name", scenario.name},
            {"title", scenario.heading.title},
            {"summary", scenario.heading.summary},
            {"expect", expected}};
}

std::string_view verdictUnder(const race::BuiltIn& scenario, race::Model model) {
    for (const Expectation& each : scenario.heading.expectations) {
        if (each.rules != race::Rules{model} || !each.defines.empty()) continue;
        if (!each.observation.empty()) return each.observation;
        return each.faults.empty() ? "holds" : "fails";
    }
    return "";
}

// Each include stands where it is first named, so that what is printed is a scenario by itself.
void printWhole(const std::string& text, std::map<std::string, std::string>& includes, std::ostream& out) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const auto named = std::ranges::find_if(
            includes, [&line](const auto& file) { return line == "#include \"" + file.first + "\""; });
        if (named == includes.end()) {
            out << line << '\n';
        } else {
            out << '\n';
            printWhole(includes.extract(named).mapped(), includes, out);
        }
    }
}

} // namespace

int scenariosCommand(const std::optional<std::string>& name, bool json, std::ostream& out) {
    if (name) {
        // Its JSON is a .lockstep file.
        const race::Document document = race::openDocument(*name);
        if (json) {
            printJson(Json::parse(formatDocument(document)), out);
            return kExitFine;
        }
        std::map<std::string, std::string> includes = document.includes;
        printWhole(document.main.text, includes, out);
    } else if (json) {
        Json all = Json::array();
        for (const race::BuiltIn& scenario : race::builtIns()) all.push_back(describe(scenario));
        printJson({{"scenarios", all}}, out);
    } else {
        const auto row = [&out](auto... cells) { out << fmt::format("{:<28}{:<7}{:<11}{}\n", cells...); };
        row("Scenario", "sc", "tso", "About");
        for (const race::BuiltIn& scenario : race::builtIns())
            row(scenario.name, verdictUnder(scenario, race::Model::Sc),
                verdictUnder(scenario, race::Model::Tso), scenario.heading.title);
    }
    return kExitFine;
}

} // namespace lockstep::cli
