#pragma once

#include <map>

#include "race/compiler/c_parser.h"

namespace lockstep::race {

// 3 for "P3" with the prefix "P", and nothing for other text.
std::optional<int> numberAfter(std::string_view prefix, std::string_view text);

// What holds a value in a litmus test: a thread's register, or a shared variable.
struct Location {
    std::optional<int> thread; // none for a shared variable
    Token name;
};

// A litmus test's shared variables, and the rules for locations and values that its initial state and its
// claims have in common. Its functions throw Mistake.
class LitmusLocations : GrammarRules {
public:
    using GrammarRules::GrammarRules;

    Location location();
    std::int64_t value();

    // The global's index. A variable needs no declaration, and exists from its first mention.
    int sharedVariable(const Token& name, bool isLock = false);
    [[nodiscard]] bool isMentioned(const Token& name) const { return globals_.contains(name.text); }
    void requireThread(const Location& place) const;

private:
    std::map<std::string_view, int> globals_;
};

} // namespace lockstep::race
