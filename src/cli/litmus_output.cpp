#include "cli/litmus_output.h"

#include <fmt/format.h>

#include "race/stepping/final_state.h"

namespace lockstep::cli {

std::string resultRemark(const race::Machine& machine, const race::Findings& found,
                         const race::SearchLimits& limits) {
    const race::Program& program = machine.program();
    const race::Observation own = observationOf(program, found);
    if (!found.limits.empty() || program.litmus->stated.value_or(own) == own) return {};
    if (machine.rules().model == race::kWeakestModel) return remarkOnResult(*program.litmus, own, own);
    const race::Findings weaker =
        search(race::Machine(machine.sharedProgram(), {race::kWeakestModel}), limits);
    return weaker.limits.empty() ? remarkOnResult(*program.litmus, own, observationOf(program, weaker)) : "";
}

Json litmusJson(const race::Program& program, const race::Findings& found) {
    Json states = Json::array();
    for (const auto& [shown, final] : statesOf(program, found)) states.push_back(formatState(program, shown));
    return {{"test", program.litmus->name},
            {"condition", formatCondition(program)},
            {"observation", nameOf(observationOf(program, found))},
            {"ok", claimHolds(program, found)},
            {"states", states}};
}

void printLikeHerd(const race::Program& program, const race::Findings& found, std::ostream& out) {
    constexpr std::array kKinds{"Allowed", "Forbidden", "Required"};
    const race::Litmus& test = *program.litmus;
    const auto states = statesOf(program, found);
    out << fmt::format("Test {} {}\nStates {}\n", test.name,
                       kKinds[static_cast<std::size_t>(test.quantifier)], states.size());
    for (const auto& [shown, final] : states) out << formatState(program, shown) << '\n';
    out << (claimHolds(program, found) ? "Ok\n" : "No\n");
    for (const race::Finding& fault : found.faults) out << "Flag " << nameOf(fault.kind) << '\n';
    if (!found.limits.empty()) out << "Flag incomplete\n";
    out << fmt::format("Condition {}\nObservation {} {}\n\n", formatCondition(program), test.name,
                       nameOf(observationOf(program, found)));
}

} // namespace lockstep::cli
