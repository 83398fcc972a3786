#include "course/progress.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/csv.h"
#include "base/text_file.h"

namespace lockstep::course {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LessonProgress, step, answers, finished)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExerciseProgress, solved, attempts, hints, work)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CourseProgress, lessons, exercises)

namespace {

constexpr int kProgressFormat = 1;
constexpr std::size_t kMostProgressBytes = std::size_t{64} << 20;

template <class Entry>
Entry entryOf(const std::map<std::string, Entry>& all, const std::string& name) {
    return all.contains(name) ? all.at(name) : Entry{};
}

} // namespace

std::string formatProgress(const AllProgress& progress) {
    return nlohmann::json{{"format", kProgressFormat}, {"courses", progress}}.dump(
               1, ' ', false, nlohmann::json::error_handler_t::replace) +
           "\n";
}

AllProgress parseProgress(std::string_view text, const std::string& fileName) {
    try {
        const nlohmann::json file = nlohmann::json::parse(text);
        if (file.at("format").get<int>() > kProgressFormat)
            throw InputError("'" + fileName + "' is from a later release of Lockstep.");
        return file.at("courses").get<AllProgress>();
    } catch (const nlohmann::json::exception&) {
        throw InputError("'" + fileName + "' is damaged.");
    }
}

std::string progressCsv(const Course& course, const CourseProgress& progress) {
    std::string table = "kind,name,title,done,predictions,right,attempts,hints\n";
    for (const Lesson& lesson : course.lessons) {
        const LessonProgress own = entryOf(progress.lessons, lesson.name);
        const auto right =
            std::ranges::count_if(own.answers, [](const auto& answer) { return answer.second; });
        table += fmt::format("lesson,{},{},{},{},{},,\n", quotedCell(lesson.name), quotedCell(lesson.title),
                             own.finished, own.answers.size(), right);
    }
    for (const Exercise& exercise : course.exercises) {
        const ExerciseProgress own = entryOf(progress.exercises, exercise.name);
        table += fmt::format("exercise,{},{},{},,,{},{}\n", quotedCell(exercise.name),
                             quotedCell(exercise.title.text), own.solved, own.attempts, own.hints);
    }
    return table;
}

ProgressFile::ProgressFile(std::filesystem::path path) : path_(std::move(path)) {
    reload();
}

bool ProgressFile::reload() {
    std::error_code failure;
    if (!std::filesystem::exists(path_, failure)) return !path_.empty();
    try {
        AllProgress stored = parseProgress(readFile(path_, kMostProgressBytes), path_);
        // After a failed save, what is remembered is the newer.
        if (trouble_.empty()) all_ = std::move(stored);
        return true;
    } catch (const InputError& error) {
        trouble_ =
            error.what() +
            std::string(
                " It is left as it is, and progress is not being saved. Move it away to start afresh.");
        return false;
    }
}

void ProgressFile::change(const std::string& course, const std::function<void(CourseProgress&)>& edit) {
    const bool writable = reload();
    edit(all_[progressKey(course)]);
    if (!writable) return;
    try {
        std::error_code failure;
        std::filesystem::create_directories(path_.parent_path(), failure);
        saveAtomically(path_, formatProgress(all_));
        trouble_.clear();
    } catch (const InputError& error) {
        trouble_ = std::string("Progress is not being saved. ") + error.what();
    }
}

} // namespace lockstep::course
