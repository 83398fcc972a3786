#pragma once

#include "course/exercise.h"
#include "race/search/budget.h"

namespace lockstep::course {

struct Judgement {
    enum class Result : std::uint8_t { Passed, Failed, Invalid, Incomplete };

    Result result;
    std::string message;
    std::optional<race::Document> counterexample; // the submission, with a setting and a schedule that fail
};

constexpr std::string_view nameOf(Judgement::Result result) {
    return std::array{"passed", "failed", "invalid", "incomplete"}[static_cast<std::size_t>(result)];
}

// Whether the schedule ends in the fault that the exercise asks for, in the exercise's own scenario.
Judgement judgeSchedule(const Exercise& exercise, const std::string& schedule,
                        const race::SearchLimits& limits);

// Whether the source holds under every setting, and still does the work. The limits cover all of them.
Judgement judgeFix(const Exercise& exercise, const race::SourceFile& source,
                   const race::SearchLimits& limits);

// A .lockstep file will do for either kind; any other file is a schedule, or the source of a fix.
Judgement judgeFile(const Exercise& exercise, const std::filesystem::path& file,
                    const race::SearchLimits& limits);

// Throws InputError, with the place, if a challenge cannot be met or a fix has nothing to mend.
void verifyExercise(const Exercise& exercise, const race::SearchLimits& limits);

} // namespace lockstep::course
