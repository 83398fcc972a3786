#pragma once

#include "course/course.h"

namespace lockstep::course {

struct LessonProgress {
    std::string step;                    // the title of the one to go on from
    std::map<std::string, bool> answers; // by the step's title: whether the first prediction was right
    bool finished = false;
};

struct ExerciseProgress {
    bool solved = false;
    int attempts = 0;
    int hints = 0;
    std::string work; // the schedule that solved it, or the latest source
};

struct CourseProgress {
    std::map<std::string, LessonProgress> lessons;
    std::map<std::string, ExerciseProgress> exercises;
};

// By the course's title, so that it survives a move of the folder.
using AllProgress = std::map<std::string, CourseProgress>;

// What progress is kept under, for a course's or a step's title. Invisible marks make no difference to it.
inline std::string progressKey(const std::string& title) {
    return withoutTypography(title);
}

std::string formatProgress(const AllProgress& progress);
// Throws InputError.
AllProgress parseProgress(std::string_view text, const std::string& fileName);

// A row for each lesson and exercise.
std::string progressCsv(const Course& course, const CourseProgress& progress);

// The progress on disk. Every change reads the file afresh, so two windows do not undo each other's.
class ProgressFile {
public:
    // With an empty path it only remembers.
    explicit ProgressFile(std::filesystem::path path);

    [[nodiscard]] const CourseProgress& of(const std::string& course) { return all_[progressKey(course)]; }
    void change(const std::string& course, const std::function<void(CourseProgress&)>& edit);
    // Why it is not being kept, or nothing. A file that cannot be read is never written over.
    [[nodiscard]] const std::string& trouble() const { return trouble_; }

private:
    bool reload();

    std::filesystem::path path_;
    AllProgress all_;
    std::string trouble_;
};

} // namespace lockstep::course
