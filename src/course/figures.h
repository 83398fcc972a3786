#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/units.h"

// What a step's experiments found, and the little language in which a lesson speaks of it.
// Each function throws InputError for a mistake in that language.
namespace lockstep::course {

struct Figure {
    double number = 0;
    std::optional<Unit> unit; // none for an exact count
    std::string word;         // if it is no number

    [[nodiscard]] std::string text() const;
};

// By "experiment.figure".
using Figures = std::map<std::string, Figure, std::less<>>;

// "a.ops_per_second > 2 * b.ops_per_second and c.verdict == holds"
bool isTrue(const std::string& condition, const Figures& figures);

// Replaces each {expression} outside code.
std::string filledIn(const std::string& prose, const Figures& figures);

} // namespace lockstep::course
