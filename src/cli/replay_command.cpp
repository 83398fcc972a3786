#include <fmt/format.h>

#include "base/exit_status.h"
#include "base/log.h"
#include "base/units.h"
#include "cli/scenario_input.h"
#include "race/stepping/explanation.h"
#include "race/stepping/final_state.h"
#include "race/stepping/narration.h"
#include "race/stepping/replay.h"

namespace lockstep::cli {
namespace {

// For finding out whether the last state is a livelock.
constexpr race::Allowance kLastLook{.states = 5'000'000, .seconds = 5};

struct Told {
    std::string actor;
    std::string file;
    int line;
    std::string text;
};

Told tellLast(const race::Run& run) {
    const race::Program& program = run.machine().program();
    const auto& [number, outcome] = run.step(run.position() - 1);
    const race::Actor& actor = run.machine().actor(number);
    int pc = outcome.pc < 0 ? outcome.fault.pc : outcome.pc;
    if (const race::Task& task = run.machine().task(run.state(), actor.task); pc < 0 && task.running())
        pc = task.pc();
    const race::Position at = pc < 0 ? race::Position{} : program.origin(pc).at;
    return {actor.name, program.file(at.file).name, at.line, narrate(run, run.position() - 1)};
}

std::string endOf(const race::Run& run, const std::optional<race::Fault>& fault) {
    if (fault) return explain(run, *fault);
    if (!run.ending()) return "No fault so far. The run has not finished.";
    return explainEnd(run);
}

void print(const std::vector<Told>& steps, std::ostream& out) {
    const auto placeOf = [](const Told& step) {
        return fmt::format("{}:{}", std::filesystem::path(step.file).filename().string(), step.line);
    };
    std::size_t width = 5;
    for (const Told& step : steps) width = std::max(width, placeOf(step).size());
    out << fmt::format("Step  {:<{}}  What happened\n", "Where", width);
    int number = 0;
    for (const Told& step : steps)
        out << fmt::format("{:>4}  {:<{}}  {}\n", ++number, placeOf(step), width, step.text);
}

int replay(const ReplayRequest& request, bool json, std::ostream& out) {
    const race::Document document = openWith(*request.file, request.flags);
    if (!request.schedule && document.schedule.empty())
        throw InputError("Give --schedule, such as one that 'lockstep check' printed.");
    race::Run run(machineFor(document));
    std::vector<Told> steps;
    const std::size_t unused =
        follow(run, parseSchedule(run.machine(), request.schedule.value_or(document.schedule)),
               [&] { steps.push_back(tellLast(run)); });
    std::vector<std::string> warnings = run.machine().program().warnings;
    if (unused > 0)
        log::warn(warnings.emplace_back("The run ended with " +
                                        plural(static_cast<std::int64_t>(unused), "step") +
                                        " of the schedule left."));

    const std::optional<race::Fault> fault = faultOf(run, kLastLook);
    if (json) {
        Json report{{"file", *request.file},
                    {"model", nameOf(document.rules.model)},
                    {"fault", fault ? Json(nameOf(fault->kind())) : Json()},
                    {"finished", run.ending() && run.ending()->fine()},
                    {"message", endOf(run, fault)},
                    {"steps", Json::array()},
                    {"warnings", warnings}};
        for (const Told& step : steps)
            report["steps"].push_back(
                {{"actor", step.actor}, {"file", step.file}, {"line", step.line}, {"text", step.text}});
        printJson(report, out);
    } else {
        print(steps, out);
        out << '\n'
            << wrapped((fault ? fmt::format("{}: ", nameOf(fault->kind())) : "") + endOf(run, fault), 0);
    }
    if (fault) return kExitFault;
    return run.ending() && !run.ending()->fine() ? kExitIncomplete : kExitFine;
}

} // namespace

int replayCommand(const ReplayRequest& request, bool json, std::ostream& out) {
    if (!request.file) throw InputError("Name a scenario's file, or a built-in from 'lockstep scenarios'.");
    try {
        return replay(request, json, out);
    } catch (const InputError& failure) {
        return reportBadInput(*request.file, failure, json, out);
    }
}

} // namespace lockstep::cli
