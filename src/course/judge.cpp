#include "course/judge.h"

#include <fmt/format.h>

#include "course/confinement.h"
#include "race/compiler/compile.h"
#include "race/stepping/explanation.h"
#include "race/stepping/replay.h"

namespace lockstep::course {
namespace {

using Result = Judgement::Result;

template <class Work>
Judgement orInvalid(Work work) {
    try {
        return work();
    } catch (const InputError& failure) {
        return {Result::Invalid, failure.what()};
    } catch (const std::bad_alloc&) {
        return {Result::Incomplete, "There was not enough memory to judge it."};
    }
}

std::string settingsText(const Exercise& exercise, const race::Defines& defines) {
    std::string text;
    for (const auto& [name, value] : defines)
        text += fmt::format("{}{}={}", text.empty() ? " with " : ", ", name, value);
    return "Under " + std::string(nameOf(exercise.subject.document.rules.model)) + text;
}

std::optional<Exercise::Goal> missedGoal(const Exercise& exercise, const race::Program& program,
                                         const race::Findings& found) {
    for (const Exercise::Goal& goal : exercise.goals) {
        const auto named =
            std::ranges::find(program.observed, "[" + goal.variable + "]", &race::Observed::name);
        const auto index = static_cast<std::size_t>(named - program.observed.begin());
        const auto meets = [&](const race::FinalState& final) {
            return index < final.values.size() && final.values[index] == goal.value;
        };
        if (std::ranges::none_of(found.finals, meets)) return goal;
    }
    return std::nullopt;
}

Judgement searchFix(const Exercise& exercise, const race::SourceFile& source, const race::Budget& budget) {
    const race::Sources sources = confined(exercise, source);
    std::set<std::string> watched;
    for (const Exercise::Goal& goal : exercise.goals) watched.insert(goal.variable);
    std::uint64_t states = 0;
    for (const race::Defines& defines : exercise.settings) {
        const race::Rules rules = exercise.subject.document.rules;
        const race::Machine machine(race::compile(sources, defines, watched), rules);
        const race::Findings found = request::check(machine, budget.rest());
        states += found.states;
        if (!found.faults.empty()) {
            const race::Finding& fault = found.faults[0];
            race::Document shown = exercise.subject.document;
            shown.main = source;
            shown.defines = defines;
            shown.schedule = formatSchedule(machine, fault.schedule);
            return {Result::Failed,
                    fmt::format("{} there is a fault: {}, after {}.", settingsText(exercise, defines),
                                nameOf(fault.kind), plural(std::ssize(fault.schedule), "step")),
                    shown};
        }
        if (!found.limits.empty())
            return {Result::Incomplete, settingsText(exercise, defines) + " the search was cut off by " +
                                            describe(found.limits) + "."};
        if (&defines != exercise.settings.data()) continue;
        if (const auto goal = missedGoal(exercise, machine.program(), found))
            return {Result::Failed,
                    fmt::format(
                        "There is no fault, but no run can now end with {} = {}. The fix rules out too much.",
                        goal->variable, goal->value)};
    }
    return {Result::Passed,
            fmt::format("It holds in all {} of {}.", plural(static_cast<std::int64_t>(states), "state"),
                        plural(std::ssize(exercise.settings), "setting"))};
}

} // namespace

Judgement judgeSchedule(const Exercise& exercise, const std::string& schedule,
                        const race::SearchLimits& limits) {
    return orInvalid([&]() -> Judgement {
        race::Run run(exercise.subject.machine());
        const race::Budget budget(limits);
        bool late = false;
        for (const int actor : parseSchedule(run.machine(), schedule)) {
            late = budget.exceeded().has_value();
            if (late || run.ending()) break;
            follow(run, {actor});
        }
        if (late) return {Result::Incomplete, "The schedule took too long to follow."};
        const std::optional<race::Fault> fault = faultOf(run, budget.rest());
        const std::string steps = plural(run.position(), "step");
        if (!fault) return {Result::Failed, "The schedule meets no fault in its " + steps + "."};
        const race::FaultKind wanted = exercise.subject.fault.value_or(fault->kind());
        if (wanted == fault->kind())
            return {Result::Passed, fmt::format("{}, in {}.", nameOf(wanted), steps)};
        return {Result::Failed, fmt::format("The schedule ends in {}, but the challenge is {}.",
                                            nameOf(fault->kind()), nameOf(wanted))};
    });
}

Judgement judgeFix(const Exercise& exercise, const race::SourceFile& source,
                   const race::SearchLimits& limits) {
    return orInvalid([&] { return searchFix(exercise, source, race::Budget(limits)); });
}

Judgement judgeFile(const Exercise& exercise, const std::filesystem::path& file,
                    const race::SearchLimits& limits) {
    return orInvalid([&] {
        std::error_code failure;
        // A pipe would hold up the whole class.
        if (std::filesystem::exists(file, failure) && !std::filesystem::is_regular_file(file, failure))
            throw InputError("'" + file.string() + "' is not a plain file.");
        const race::Document handed = race::readDocument(file);
        if (exercise.kind == Exercise::Kind::Fix) return judgeFix(exercise, handed.main, limits);
        return judgeSchedule(exercise, race::isLockstepFile(file) ? handed.schedule : handed.main.text,
                             limits);
    });
}

void verifyExercise(const Exercise& exercise, const race::SearchLimits& limits) {
    const Place& at = exercise.title.at;
    if (exercise.kind == Exercise::Kind::Fix) {
        const Judgement start = judgeFix(exercise, exercise.subject.document.main, limits);
        if (start.result != Result::Failed)
            at.fail("The starting code should fail, but is " + std::string(nameOf(start.result)) + ". " +
                    start.message);
        return;
    }
    const auto wanted = [&](const race::Finding& found) { return exercise.subject.wants(found.kind); };
    if (std::ranges::none_of(request::check(*exercise.subject.machine(), limits).faults, wanted))
        at.fail("The search finds no schedule with the fault that this challenge asks for.");
}

} // namespace lockstep::course
