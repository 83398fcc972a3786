#include "race/hardware/outcomes.h"

#include <fmt/format.h>

#include "base/units.h"
#include "race/stepping/final_state.h"
#include "race/stepping/inspector.h"

namespace lockstep::race {
namespace {

using Reach = OutcomeRow::Reach;

std::string howOften(std::uint64_t seen, std::uint64_t rounds) {
    if (seen == rounds) return "in every round";
    if (seen * 10 >= rounds)
        return fmt::format("in {}% of the rounds",
                           threeDigits(100.0 * static_cast<double>(seen) / static_cast<double>(rounds)));
    return "once in " + withCommas(static_cast<std::int64_t>(rounds / seen)) + " rounds";
}

std::string wordsOnReordering(const OutcomeTable& table, std::uint64_t rounds) {
    std::uint64_t buffered = 0;
    std::uint64_t weaker = 0;
    for (const OutcomeRow& row : table.rows) {
        if (row.reach[0] == Reach::No) (row.reach[1] == Reach::No ? weaker : buffered) += row.seen;
    }
    std::string text;
    if (buffered > 0)
        text += "This machine's store buffers showed: it did what sc forbids " + howOften(buffered, rounds) +
                ". ";
    if (weaker > 0)
        text +=
            "It did what tso forbids " + howOften(weaker, rounds) + ", so it reorders more than x86 does. ";
    return text;
}

std::string wordsOnTesting(const OutcomeTable& table, std::uint64_t rounds) {
    std::int64_t missed = 0;
    std::vector<std::string> met;
    std::vector<std::string> unmet;
    for (const OutcomeRow& row : table.rows) {
        if (row.seen == 0 && !row.fault) ++missed;
        if (row.fault && row.seen == 0) unmet.push_back(row.label);
        if (row.fault && row.seen > 0) met.push_back(row.label + " " + howOften(row.seen, rounds));
    }
    std::string text;
    if (!met.empty()) text += "Testing met " + joined(met) + ". ";
    if (!unmet.empty()) text += (met.empty() ? "Testing missed " : "It missed ") + joined(unmet) + ". ";
    if (missed > 0)
        text += fmt::format("{} that a model allows {} not happened. ", plural(missed, "final state"),
                            missed == 1 ? "has" : "have");
    if (missed > 0 || !unmet.empty()) text += "Only a search can show that something is impossible. ";
    return text;
}

} // namespace

Allowed searchBothModels(const std::shared_ptr<const Program>& program, const Allowance& allowance,
                         Method method) {
    return {search(Machine(program, {Model::Sc}), allowance, method),
            search(Machine(program, {Model::Tso}), allowance, method)};
}

OutcomeTable tabulate(const Program& program, const Allowed* allowed, const Counts& counts) {
    OutcomeTable table;
    OutcomeRow blank;
    for (std::size_t model = 0; model < 2; ++model)
        blank.reach[model] =
            allowed != nullptr && (*allowed)[model].limits.empty() ? Reach::No : Reach::Unknown;

    std::map<Values, OutcomeRow> states;
    std::map<FaultKind, OutcomeRow> faults;
    const auto stateRow = [&](const Values& values) -> OutcomeRow& {
        OutcomeRow& row = states.try_emplace(shownOf(program, values), blank).first->second;
        row.witness = isWitness(program, values);
        return row;
    };
    const auto faultRow = [&](FaultKind kind) -> OutcomeRow& {
        return faults.try_emplace(kind, blank).first->second;
    };

    for (std::size_t model = 0; allowed != nullptr && model < 2; ++model) {
        const auto allow = [model](OutcomeRow& row, const Schedule& schedule) {
            row.reach[model] = Reach::Yes;
            row.schedule[model] = &schedule;
        };
        for (const auto& [shown, final] : statesOf(program, (*allowed)[model]))
            allow(stateRow(final->values), final->schedule);
        for (const Finding& fault : (*allowed)[model].faults) allow(faultRow(fault.kind), fault.schedule);
    }
    for (const auto& [values, count] : counts.finals)
        (isKept(program, values) ? stateRow(values).seen : table.filtered) += count;
    for (const auto& [kind, count] : counts.faults) faultRow(kind).seen += count;

    for (auto& [shown, row] : states) table.rows.emplace_back(row).label = formatState(program, shown);
    for (auto& [kind, row] : faults) {
        row.fault = kind;
        table.rows.emplace_back(row).label = nameOf(kind);
    }
    return table;
}

std::string lessonOf(const OutcomeTable& table, const Counts& counts) {
    if (counts.rounds == 0) return "No round has finished.";
    const auto unjudged = [](const OutcomeRow& row) {
        return row.seen > 0 && row.reach[0] == Reach::Unknown;
    };
    const bool judged = counts.unfinished < counts.rounds && std::ranges::none_of(table.rows, unjudged);
    std::string text = wordsOnReordering(table, counts.rounds) + wordsOnTesting(table, counts.rounds);
    if (text.empty() && judged) text = "Nothing has happened that sc forbids. ";
    if (counts.unfinished > 0)
        text += plural(static_cast<std::int64_t>(counts.unfinished), "round") +
                " looped for too long, passed a limit or met two faults at once. ";
    if (text.empty()) return "Without a complete search, there is no telling whether sc allows all of these.";
    text.pop_back();
    return text;
}

} // namespace lockstep::race
