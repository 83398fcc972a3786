#pragma once

#include "race/hardware/stress.h"
#include "race/search/search.h"

// What the models allow, beside what a real machine did.
namespace lockstep::race {

// What a search under each model found.
using Allowed = PerModel<Findings>;

Allowed searchEveryModel(const std::shared_ptr<const Program>& program, const SearchLimits& allowance,
                         SearchOptions method = {});

// The old name, until its last users are converted. Use the new one.
inline Allowed searchBothModels(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
                                SearchOptions options = {}) {
    return searchEveryModel(program, limits, options);
}

struct OutcomeRow {
    enum class Reach : std::uint8_t { No, Yes, Unknown };

    std::string label; // the final state, or the fault's kind
    std::optional<FaultKind> fault;
    bool witness = false; // it makes a litmus test's condition true
    PerModel<Reach> reach{};
    PerModel<const Schedule*> schedule{}; // points into the Allowed
    std::uint64_t seen = 0;
};

struct OutcomeTable {
    std::vector<OutcomeRow> rows; // the final states in order, and then the faults
    std::uint64_t filtered = 0;   // rounds that a litmus test's filter discarded
};

// `allowed` is null while the searches are still running.
OutcomeTable tabulate(const Program& program, const Allowed* allowed, const Counts& counts);

// A few sentences on what the rounds show, and what they do not.
std::string lessonOf(const OutcomeTable& table, const Counts& counts);

} // namespace lockstep::race
