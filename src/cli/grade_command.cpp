#include <fmt/format.h>

#include "base/csv.h"
#include "base/exit_status.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/json_output.h"
#include "course/course.h"
#include "course/judge.h"

namespace lockstep::cli {
namespace {

// A student's file may hold escape sequences, and an error quotes it.
std::string firstLineOf(std::string text) {
    text.resize(std::min(text.find('\n'), text.size()));
    std::ranges::replace_if(text, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, '?');
    return text;
}

} // namespace

int gradeCommand(const GradeRequest& request, bool json, std::ostream& out) {
    if (!request.exercise || request.files.empty())
        throw InputError(
            "Name an exercise, and then the files to judge. 'lockstep course' lists the built-in exercises.");
    if (json && request.csv) throw InputError("Choose --json or --csv, not both.");
    const race::Allowance allowance{.seconds = parseSeconds("--timeout", request.timeout, 0.001, 24 * 3600),
                                    .interrupted = &Interrupt::requested()};
    const course::Exercise exercise = course::openExercise(*request.exercise);
    const std::size_t width = std::ranges::max(request.files, {}, &std::string::size).size();
    if (request.csv) out << "exercise,file,result,message\n";
    if (!request.csv && !json) out << fmt::format("{:<{}}  {:<10}  Why\n", "File", width, "Result");

    const Interrupt interrupt;
    int status = kExitFine;
    int passed = 0;
    for (const std::string& file : request.files) {
        if (Interrupt::requested()) return kExitIncomplete;
        const auto [result, message, counterexample] = judgeFile(exercise, file, allowance);
        constexpr std::array kStatuses{kExitFine, kExitFault, kExitBadInput, kExitIncomplete};
        status = std::max<int>(status, kStatuses[static_cast<std::size_t>(result)]);
        passed += result == course::Judgement::Result::Passed ? 1 : 0;
        if (json) {
            Json row{{"exercise", exercise.name},
                     {"file", file},
                     {"result", nameOf(result)},
                     {"passed", result == course::Judgement::Result::Passed},
                     {"message", message}};
            if (result == course::Judgement::Result::Invalid) row["error"] = message;
            if (counterexample)
                row.update({{"schedule", counterexample->schedule}, {"defines", counterexample->defines}});
            printJson(row, out);
        } else if (request.csv) {
            out << fmt::format("{},{},{},{}\n", quotedCell(exercise.name), quotedCell(file), nameOf(result),
                               quotedCell(firstLineOf(message)));
        } else {
            out << fmt::format("{:<{}}  {:<10}  {}\n", firstLineOf(file), width, nameOf(result),
                               firstLineOf(message));
        }
        out.flush();
    }
    if (!request.csv && !json) out << fmt::format("\n{} of {} passed.\n", passed, request.files.size());
    return status;
}

} // namespace lockstep::cli
