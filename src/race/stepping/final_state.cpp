#include "race/stepping/final_state.h"

#include <fmt/format.h>

#include "race/stepping/explanation.h"

namespace lockstep::race {
namespace {

using Connective = Formula::Kind;

std::string valueText(const Program& program, std::int64_t value) {
    const auto object = static_cast<std::size_t>(objectOf(value));
    const bool named = isData(value) && offsetOf(value) == 0 && object < program.globals.size();
    return named ? program.globals[object].name : std::to_string(value);
}

std::string termText(const Program& program, Formula::Term term) {
    return term.observed < 0 ? valueText(program, term.constant)
                             : program.observed[static_cast<std::size_t>(term.observed)].name;
}

} // namespace

bool holds(const Formula& formula, const Values& values) {
    const auto part = [&values](const Formula& each) { return holds(each, values); };
    const auto value = [&values](Formula::Term term) {
        return term.observed < 0 ? term.constant : values[static_cast<std::size_t>(term.observed)];
    };
    switch (formula.kind) {
        case Connective::True: return true;
        case Connective::False: return false;
        case Connective::Equal: return value(formula.left) == value(formula.right);
        case Connective::Not: return !part(formula.parts[0]);
        case Connective::And: return std::ranges::all_of(formula.parts, part);
        case Connective::Or: return std::ranges::any_of(formula.parts, part);
        case Connective::Implies: return !part(formula.parts[0]) || part(formula.parts[1]);
    }
    return false;
}

bool isKept(const Program& program, const Values& values) {
    return !program.litmus || holds(program.litmus->filter, values);
}

bool isWitness(const Program& program, const Values& values) {
    return program.litmus && holds(program.litmus->condition, values);
}

Values shownOf(const Program& program, const Values& values) {
    Values shown;
    for (const int index : program.shown) shown.push_back(values[static_cast<std::size_t>(index)]);
    return shown;
}

std::string formatState(const Program& program, const Values& shown) {
    std::string text;
    for (std::size_t at = 0; at < shown.size(); ++at) {
        const Observed& each = program.observed[static_cast<std::size_t>(program.shown[at])];
        const bool isWide = each.thread < 0 &&
                            program.globals[static_cast<std::size_t>(each.index)].type->scalar == Scalar::U64;
        text += fmt::format(
            "{}{}={};", at == 0 ? "" : " ", each.name,
            isWide ? std::to_string(static_cast<std::uint64_t>(shown[at])) : valueText(program, shown[at]));
    }
    return shown.empty() ? "finished" : text;
}

std::map<Values, const Final*> statesOf(const Program& program, const Findings& found) {
    std::map<Values, const Final*> states;
    for (const Final& final : found.finals) {
        if (isKept(program, final.values)) states.try_emplace(shownOf(program, final.values), &final);
    }
    return states;
}

std::string formatFormula(const Program& program, const Formula& formula) {
    switch (formula.kind) {
        case Connective::True: return "true";
        case Connective::False: return "false";
        case Connective::Equal:
            return termText(program, formula.left) + "=" + termText(program, formula.right);
        case Connective::Not: return "not (" + formatFormula(program, formula.parts[0]) + ")";
        default: break;
    }
    const std::string_view joint = formula.kind == Connective::Or ? " \\/ " : " /\\ ";
    std::string text;
    for (const Formula& part : formula.parts) {
        if (!text.empty()) text += formula.kind == Connective::Implies ? " => " : joint;
        // The kinds are listed from the tightest to the loosest.
        const bool looser = part.kind > formula.kind || part.kind == Connective::Implies;
        text += looser ? "(" + formatFormula(program, part) + ")" : formatFormula(program, part);
    }
    return text;
}

std::string formatCondition(const Program& program) {
    constexpr std::array kWords{"exists", "~exists", "forall"};
    return fmt::format("{} ({})", kWords[static_cast<std::size_t>(program.litmus->quantifier)],
                       formatFormula(program, program.litmus->condition));
}

Observation observationOf(const Program& program, const Findings& found) {
    bool anyTrue = false;
    bool anyFalse = false;
    for (const Final& final : found.finals) {
        if (isKept(program, final.values)) (isWitness(program, final.values) ? anyTrue : anyFalse) = true;
    }
    if (!anyTrue) return Observation::Never;
    return anyFalse ? Observation::Sometimes : Observation::Always;
}

bool claimHolds(const Program& program, const Findings& found) {
    const Observation seen = observationOf(program, found);
    if (program.litmus->quantifier == Litmus::Quantifier::Forall)
        return seen == Observation::Always || statesOf(program, found).empty();
    return (seen == Observation::Never) == (program.litmus->quantifier == Litmus::Quantifier::NotExists);
}

std::string explainEnd(const Run& run) {
    if (!run.ending()->fine()) return "The run was cut off by " + describe(run.ending()->limit) + ".";
    const Program& program = run.machine().program();
    if (!program.litmus) return "The run has finished with no fault. Another order may not.";
    Values values;
    readFinalValues(program, run.shown(), values);
    if (!isKept(program, values))
        return "The test discards this run, which fails its filter: " +
               formatFormula(program, program.litmus->filter) + ".";
    return fmt::format("The final state is {} which {} the condition.",
                       formatState(program, shownOf(program, values)),
                       isWitness(program, values) ? "meets" : "does not meet");
}

std::string remarkOnResult(const Litmus& test, Observation sc, Observation tso) {
    if (!test.stated) return {};
    const std::string says = fmt::format("The file says \"Result: {}\"", nameOf(*test.stated));
    if (test.stated == tso)
        return sc == tso ? "" : says + ". That takes store buffers: tso agrees, and sc does not.";
    if (test.stated != Observation::Sometimes && tso != Observation::Never)
        return says + ", but tso gives " + std::string(nameOf(tso)) +
               ". The kernel's model allows all that tso does, so the comment may be out of date.";
    return says +
           ", and that is about the kernel's memory model, which is weaker than x86. It allows a state that "
           "neither sc nor tso reaches, because ARM, POWER or the compiler may reorder more. So that state "
           "is not impossible, and kernel code must allow for it.";
}

} // namespace lockstep::race
