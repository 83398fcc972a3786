#pragma once

#include <set>

#include "race/machine/schedule.h"
#include "race/search/budget.h"

namespace lockstep::race {

enum class Verdict : std::uint8_t { Holds, Fails, Incomplete };

constexpr std::string_view nameOf(Verdict verdict) {
    return std::array{"holds", "fails", "incomplete"}[static_cast<std::size_t>(verdict)];
}

struct Finding {
    FaultKind kind;
    Schedule schedule;
};

// One way for a run to finish.
struct Final {
    Values values;
    Schedule schedule; // if the SearchOptions asked for it
};

struct SearchOptions {
    bool partialOrder = true;
    bool finalSchedules = false;
};

struct Findings {
    std::vector<Finding> faults; // one for each kind, the shortest first
    std::set<Limit> limits;      // what cut anything off
    std::uint64_t states = 0;
    std::vector<Final> finals;

    [[nodiscard]] Verdict verdict() const {
        if (!faults.empty()) return Verdict::Fails;
        return limits.empty() ? Verdict::Holds : Verdict::Incomplete;
    }
};

// Tries every interleaving, breadth first, and gives a shortest schedule for each kind of fault.
Findings search(const Machine& machine, const SearchLimits& allowance = {}, SearchOptions method = {});
// The same from the middle of a run. The schedules go on from there.
Findings searchFrom(const Machine& machine, const State& state, const SearchLimits& allowance = {},
                    SearchOptions method = {});

// Whether it is certain that actors can go on stepping from here, and that no schedule finishes or faults.
bool isLivelocked(const Machine& machine, const State& state, const SearchLimits& allowance);

} // namespace lockstep::race
