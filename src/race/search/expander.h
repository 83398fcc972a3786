#pragma once

#include "race/search/budget.h"
#include "race/search/graph.h"

namespace lockstep::race {

// Ends the search from any depth.
struct Stop {
    Limit limit;
};

// Gives a state's successors, one of each set of mirror images, and keeps an eye on the budget.
class Expander {
public:
    struct Ending {
        Graph::Move move;
        int actor; // -1 if it is the state itself that ends the run
    };

    // If it `reduces`, a step that is aloof is a state's only one: whatever could come first can come after
    // it.
    Expander(Graph& graph, const Budget& budget, const RowTable& states, bool reduces)
        : graph_(graph),
          budget_(budget),
          states_(states),
          actors_(graph.machine().actorCount()),
          reduces_(reduces),
          rows_(graph.width() * static_cast<std::size_t>(actors_)) {}

    void expand(Ids row) {
        hashes.clear();
        endings.clear();
        if (++expanded_ % kStatesPerLook == 0) look();
        if (graph_.hasRace(row, [this] { look(); }))
            return endings.push_back({{Outcome::Kind::Faulted, FaultKind::DataRace}, -1});
        for (int actor = 0; actor < actors_; ++actor) {
            if (graph_.repeats(row, actor)) continue;
            const std::span<Id> next = std::span(rows_).subspan(hashes.size() * row.size(), row.size());
            const Graph::Move move = graph_.step(row, actor, next);
            if (graph_.stepsRun() != stepsRun_) look();
            if (move.kind == Outcome::Kind::Stepped) {
                graph_.sortMirrors(next);
                if (reduces_ && move.aloof) return keepOnly(next);
                states_.prefetch(hashes.emplace_back(hashOf(next)));
            } else if (move.kind != Outcome::Kind::Blocked) {
                endings.push_back({move, actor});
            }
        }
        if (hashes.empty() && endings.empty()) endings.push_back({graph_.conclude(row), -1});
    }

    [[nodiscard]] Ids successor(std::size_t index) const {
        return Ids(rows_).subspan(index * graph_.width(), graph_.width());
    }

    std::vector<std::uint32_t> hashes; // of the successors
    std::vector<Ending> endings;       // a finish is one that Stepped
    bool skipped = false;              // whether it has ever left a successor out

private:
    static constexpr std::uint64_t kStatesPerLook = 1024;

    void keepOnly(Ids next) {
        skipped = true;
        if (!hashes.empty()) std::ranges::copy(next, rows_.begin());
        hashes.assign(1, hashOf(next));
    }

    void look() {
        stepsRun_ = graph_.stepsRun();
        if (const auto limit = budget_.exceeded(graph_.bytes() + states_.bytes())) throw Stop{*limit};
        if (SearchMonitor* watch = budget_.allowance().watch)
            watch->states.store(states_.size(), std::memory_order_relaxed);
    }

    Graph& graph_;
    const Budget& budget_;
    const RowTable& states_;
    int actors_;
    bool reduces_;
    std::vector<Id> rows_;
    std::uint64_t expanded_ = 0;
    std::size_t stepsRun_ = 0;
};

} // namespace lockstep::race
