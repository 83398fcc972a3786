#include <fmt/format.h>

#include "base/csv.h"
#include "base/exit_status.h"
#include "base/parse.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/json_output.h"
#include "course/course.h"
#include "course/judge.h"

namespace lockstep::cli {
namespace {

struct GradeOptions {
    std::optional<std::string> exercise;
    request::Words files;
    std::string timeout = "20";
    bool csv = false;
};

request::Syntax declareGrade(GradeOptions& given) {
    return {"grade",
            "Judge submissions to an exercise",
            "lockstep grade fix-1-deposit handed-in/*.c --csv",
            {{"EXERCISE", "", "A name from 'lockstep course', or an exercise's .md file", &given.exercise,
              request::anyFile()},
             {"FILE", "", "Sources, schedules or .lockstep files", &given.files, request::anyFile()},
             {"--timeout", "S", "How long to spend on each (default 20)", &given.timeout},
             {"--csv", "", "Print a row of CSV for each", &given.csv}}};
}

std::string firstLineOf(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

Json rowOf(const course::Exercise& exercise, const std::string& file, const course::Judgement& judgement) {
    const auto& [result, message, counterexample] = judgement;
    Json row{{"exercise", exercise.name},
             {"file", file},
             {"result", nameOf(result)},
             {"passed", result == course::Judgement::Result::Passed},
             {"message", message}};
    if (result == course::Judgement::Result::Invalid) row["error"] = message;
    if (counterexample)
        row.update({{"schedule", counterexample->schedule}, {"defines", counterexample->defines}});
    return row;
}

int gradeFiles(const GradeOptions& given, bool json, std::ostream& out) {
    if (!given.exercise || given.files.empty())
        throw InputError(
            "Name an exercise, and then the files to judge. 'lockstep course' lists the built-in exercises.");
    if (json && given.csv) throw InputError("Choose --json or --csv, not both.");
    const race::SearchLimits limits{.seconds = parseSeconds("--timeout", given.timeout, 0.001, 24 * 3600),
                                    .interrupted = &Interrupt::requested()};
    const course::Exercise exercise = course::openExercise(*given.exercise);
    const std::size_t width = std::ranges::max(given.files, {}, &std::string::size).size();
    if (given.csv) out << "exercise,file,result,message\n";
    if (!given.csv && !json) out << fmt::format("{:<{}}  {:<10}  Why\n", "File", width, "Result");

    const Interrupt interrupt;
    int status = kExitFine;
    int passed = 0;
    for (const std::string& file : given.files) {
        if (Interrupt::requested()) return kExitIncomplete;
        const course::Judgement judgement = judgeFile(exercise, file, limits);
        const auto& [result, message, counterexample] = judgement;
        constexpr std::array kStatuses{kExitFine, kExitFault, kExitBadInput, kExitIncomplete};
        status = std::max<int>(status, kStatuses[static_cast<std::size_t>(result)]);
        passed += result == course::Judgement::Result::Passed ? 1 : 0;
        if (json) {
            printJson(rowOf(exercise, file, judgement), out);
        } else if (given.csv) {
            out << fmt::format("{},{},{},{}\n", quotedCell(exercise.name), quotedCell(file), nameOf(result),
                               quotedCell(firstLineOf(message)));
        } else {
            out << fmt::format("{:<{}}  {:<10}  {}\n", firstLineOf(file), width, nameOf(result),
                               firstLineOf(message));
        }
        if (!out.flush()) return kExitBadInput;
    }
    if (!given.csv && !json) out << fmt::format("\n{} of {} passed.\n", passed, given.files.size());
    return status;
}

} // namespace

Command gradeCommand() {
    return commandOf(declareGrade, gradeFiles);
}

} // namespace lockstep::cli
