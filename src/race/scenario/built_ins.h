#pragma once

#include <string>
#include <vector>

#include "race/scenario/document.h"

namespace lockstep::race {

// A line "Expect MODELS [FLAGS]: holds", or with the kinds of fault, in a scenario's opening comment. A
// litmus test's has its observation.
struct Expectation {
    Rules rules;
    Defines defines;
    std::vector<std::string> faults; // sorted; none if it holds
    std::string observation;
};

// What a scenario's opening comment says: its first line, the rest, and the verdicts.
struct Heading {
    std::string title;
    std::string summary;
    std::vector<Expectation> expectations;
};

Heading headingOf(std::string_view source);

// NAME=VALUE, or NAME for NAME=1.
std::pair<std::string, std::string> parseDefine(const std::string& text);

// A scenario from resources/scenarios, which are compiled into the program.
struct BuiltIn {
    std::string name; // "credcache/v2-null"
    std::string family;
    std::string variant;
    Heading heading;
    Document document;
};

// In teaching order.
const std::vector<BuiltIn>& builtIns();
const BuiltIn* findBuiltIn(std::string_view name);

} // namespace lockstep::race
