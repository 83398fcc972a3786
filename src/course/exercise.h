#pragma once

#include "course/markdown.h"
#include "request/subject.h"

namespace lockstep::course {

using request::Subject;

inline constexpr std::string_view kEditFrom = "// Edit from here";
inline constexpr std::string_view kEditUpTo = "// Edit up to here";

struct Exercise {
    enum class Kind : std::uint8_t { Break, Fix };

    // A final state that some run of a fix must still reach.
    struct Goal {
        std::string variable;
        std::int64_t value;
    };

    std::string name;
    std::string folder; // its page's, from the course's
    Line title;
    Kind kind = Kind::Break;
    Subject subject;
    std::string task;
    std::vector<std::string> hints;
    std::string debrief;

    // For a fix. Only the text between the two marks may change.
    std::size_t editFrom = 0;
    std::size_t editUpTo = 0;
    std::vector<race::Defines> settings; // each is searched; the first is the subject's
    std::vector<Goal> goals;
    std::vector<std::string> banned; // names; one that ends in * stands for all that begin so
};

bool isExercise(const std::vector<Section>& sections);

// Throws InputError with the file and the line.
Exercise parseExercise(const std::string& name, const std::vector<Section>& sections,
                       const race::IncludeReader& read);

} // namespace lockstep::course
