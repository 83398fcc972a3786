#pragma once

#include <algorithm>
#include <vector>

#include "race/search/budget.h"
#include "race/search/state_graph.h"

// The inner loop of the search: trying every actor in one state. The symmetry reduction (symmetry.h) and the
// partial-order reduction (partial_order.h) are both applied here.
namespace lockstep::race {

// Thrown to end a search from any depth.
struct SearchStopped {
    Limit limit;
};

class Expander {
public:
    // A way for a run to end here: a fault, a cut-off, or (if the move has stepped) a good finish.
    struct Ending {
        Move move;
        bool byStep; // an actor's step ends the run; otherwise the state itself does, as a deadlock does
    };

    // `visited` is only read: for its size, and to prefetch the slots that the successors will go to.
    Expander(StateGraph& graph, const Budget& budget, const RowTable& visited, bool partialOrder)
        : graph_(graph),
          budget_(budget),
          visited_(visited),
          actors_(graph.machine().actorCount()),
          partialOrder_(partialOrder),
          rows_(graph.width() * static_cast<std::size_t>(actors_)) {}

    // Finds the state's successors and endings, which last until the next call. Throws SearchStopped when the
    // budget runs out.
    void expand(Ids row) {
        hashes_.clear();
        endings_.clear();
        if (++expanded_ % kStatesPerCheck == 0) checkBudget();
        if (graph_.hasRace(row, [this] { checkBudget(); })) {
            endings_.push_back({{Outcome::Kind::Faulted, FaultKind::DataRace}, false});
            return;
        }
        for (int actor = 0; actor < actors_; ++actor) {
            if (graph_.symmetry().isRedundant(row, actor)) continue;
            const std::span<Id> next = std::span(rows_).subspan(hashes_.size() * row.size(), row.size());
            const Move move = graph_.step(row, actor, next);
            // A step that missed the cache may have been slow.
            if (graph_.stepsRun() != stepsRunAtCheck_) checkBudget();
            if (move.stepped()) {
                graph_.symmetry().canonicalise(next);
                if (partialOrder_ && move.independent) {
                    keepOnly(next);
                    return;
                }
                hashes_.push_back(hashOf(next));
                visited_.prefetch(hashes_.back());
            } else if (!move.blocked()) {
                endings_.push_back({move, true});
            }
        }
        const bool allBlocked = hashes_.empty() && endings_.empty();
        if (allBlocked) endings_.push_back({graph_.conclude(row), false});
    }

    [[nodiscard]] std::size_t successorCount() const { return hashes_.size(); }
    [[nodiscard]] Ids successor(std::size_t index) const { // in canonical form
        return Ids(rows_).subspan(index * graph_.width(), graph_.width());
    }
    [[nodiscard]] std::uint32_t hashOfSuccessor(std::size_t index) const { return hashes_[index]; }
    [[nodiscard]] const std::vector<Ending>& endings() const { return endings_; }

    // Whether the partial-order reduction has applied to any state so far.
    [[nodiscard]] bool hasReduced() const { return hasReduced_; }

private:
    static constexpr std::uint64_t kStatesPerCheck = 1024;

    void keepOnly(Ids next) {
        hasReduced_ = true;
        if (!hashes_.empty()) std::ranges::copy(next, rows_.begin());
        hashes_.assign(1, hashOf(next));
    }

    void checkBudget() {
        stepsRunAtCheck_ = graph_.stepsRun();
        if (const auto limit = budget_.exceeded(graph_.bytes() + visited_.bytes()))
            throw SearchStopped{*limit};
        if (SearchMonitor* monitor = budget_.limits().watch)
            monitor->states.store(visited_.size(), std::memory_order_relaxed);
    }

    StateGraph& graph_;
    const Budget& budget_;
    const RowTable& visited_;
    int actors_;
    bool partialOrder_;

    std::vector<Id> rows_; // the successors, end to end, with room for one for each actor
    std::vector<std::uint32_t> hashes_;
    std::vector<Ending> endings_;

    bool hasReduced_ = false;
    std::uint64_t expanded_ = 0;
    std::size_t stepsRunAtCheck_ = 0;
};

} // namespace lockstep::race
