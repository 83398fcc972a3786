#include "explore/search.h"

#include <map>

#include "explore/regroup.h"
#include "language/bounds.h"

namespace lockstep::race {
namespace {

using Kind = Outcome::Kind;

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

    Expander(Graph& graph, const Budget& budget, const RowTable& states)
        : graph_(graph),
          budget_(budget),
          states_(states),
          actors_(graph.machine().actorCount()),
          rows_(graph.width() * static_cast<std::size_t>(actors_)) {}

    void expand(Ids row) {
        hashes.clear();
        endings.clear();
        if (++expanded_ % kStatesPerLook == 0) look();
        if (graph_.hasRace(row, [this] { look(); }))
            return endings.push_back({{Kind::Faulted, FaultKind::DataRace}, -1});
        for (int actor = 0; actor < actors_; ++actor) {
            if (graph_.repeats(row, actor)) continue;
            const std::span<Id> next = std::span(rows_).subspan(hashes.size() * row.size(), row.size());
            const Graph::Move move = graph_.step(row, actor, next);
            if (graph_.stepsRun() != stepsRun_) look();
            if (move.kind == Kind::Stepped) {
                graph_.sortMirrors(next);
                states_.prefetch(hashes.emplace_back(hashOf(next)));
            } else if (move.kind != Kind::Blocked) {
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

private:
    static constexpr std::uint64_t kStatesPerLook = 1024;

    void look() {
        stepsRun_ = graph_.stepsRun();
        if (const auto limit = budget_.exceeded(graph_.bytes() + states_.bytes())) throw Stop{*limit};
        if (Watch* watch = budget_.allowance().watch)
            watch->states.store(states_.size(), std::memory_order_relaxed);
    }

    Graph& graph_;
    const Budget& budget_;
    const RowTable& states_;
    int actors_;
    std::vector<Id> rows_;
    std::uint64_t expanded_ = 0;
    std::size_t stepsRun_ = 0;
};

class Search {
public:
    Search(const Machine& machine, const State& state, const Allowance& allowance)
        : budget_(allowance),
          graph_(machine),
          start_(graph_.rowOf(state)),
          states_(graph_.width()),
          expander_(graph_, budget_, states_) {
        std::vector<Id> first = start_;
        graph_.sortMirrors(first);
        reserve_.reserve(kReserveBytes);
        states_.add(first, hashOf(first), 0);
    }

    Findings breadthFirst() {
        guarded([this] { explore(); });
        if (graph_.mayHaveCycles() && !stopped_) guarded([this] { findTraps(); });
        findings_.states = states_.size();
        for (const auto& [kind, end] : ends_) {
            guarded([&, kind = kind, end = end] {
                findings_.faults.push_back({kind, scheduleTo(end, kind)});
            });
        }
        // A limit that only stops the tidying has hidden no fault.
        const std::set<Limit> limits = findings_.limits;
        for (Finding& finding : findings_.faults) {
            const auto isFaulty = [&](Ids row) { return endsIn(row, finding.kind); };
            guarded([&] { regroup(graph_, start_, finding, isFaulty, budget_); });
        }
        findings_.limits = limits;
        std::ranges::stable_sort(findings_.faults, {},
                                 [](const Finding& finding) { return finding.schedule.size(); });
        return std::move(findings_);
    }

    // Depth first, which meets an end soon if there is one.
    bool findsNoWayOut() {
        std::vector<Id> stack{0};
        guarded([&] {
            while (!stack.empty()) {
                expander_.expand(states_[stack.back()]);
                if (!expander_.endings.empty()) return;
                stack.pop_back();
                const Id known = states_.size();
                addSuccessors(0);
                for (Id id = states_.size(); id > known; --id) stack.push_back(id - 1);
                if (states_.size() > budget_.allowance().states) throw Stop{Limit::States};
            }
        });
        return stack.empty() && !stopped_;
    }

private:
    struct End {
        Id state;
        int steps;
        bool byStep; // or else the state itself is the fault
    };

    template <class Work>
    void guarded(Work work) {
        try {
            return work();
        } catch (const Stop& stop) {
            findings_.limits.insert(stop.limit);
        } catch (const std::bad_alloc&) {
            reserve_ = std::vector<char>();
            graph_.unload();
            findings_.limits.insert(Limit::Memory);
        }
        stopped_ = true;
    }

    void addSuccessors(Id parent) {
        for (std::size_t index = 0; index < expander_.hashes.size(); ++index)
            states_.add(expander_.successor(index), expander_.hashes[index], parent);
    }

    void explore() {
        Id layerEnd = 1;
        for (int depth = 0; explored_ < states_.size(); ++explored_) {
            if (explored_ == layerEnd) {
                layerEnd = states_.size();
                ++depth;
                if (Watch* watch = budget_.allowance().watch) watch->depth = depth;
            }
            // A longer schedule could not be replayed.
            const bool tooDeep = static_cast<std::size_t>(depth) == limits::kScheduleSteps;
            if (tooDeep || states_.size() > budget_.allowance().states) {
                findings_.limits.insert(tooDeep ? Limit::Length : Limit::States);
                return;
            }
            expander_.expand(states_[explored_]);
            addSuccessors(explored_);
            for (const auto& [move, actor] : expander_.endings) {
                if (move.kind == Kind::Cut) findings_.limits.insert(move.limit);
                if (move.kind == Kind::Faulted)
                    note(move.fault, {explored_, depth + (actor < 0 ? 0 : 1), actor >= 0});
            }
        }
    }

    void note(FaultKind kind, End end) {
        const auto [known, fresh] = ends_.try_emplace(kind, end);
        if (end.steps < known->second.steps) known->second = end;
    }

    // Marks the states that lead to an end. One pass from the deepest state settles most of them, and only
    // the edges of the rest are kept, to be followed backwards.
    void findTraps() {
        trapped_.assign(states_.size(), false);
        std::fill_n(trapped_.begin(), explored_, true);
        std::vector<std::pair<Id, Id>> edges; // to, from
        for (Id id = explored_; id-- > 0;) {
            expander_.expand(states_[id]);
            const std::size_t kept = edges.size();
            bool escapes = !expander_.endings.empty();
            for (std::size_t index = 0; !escapes && index < expander_.hashes.size(); ++index)
                escapes = !trapped_[edges.emplace_back(states_.find(expander_.successor(index)), id).first];
            if (escapes) edges.resize(kept);
            trapped_[id] = !escapes;
        }
        std::ranges::sort(edges);
        std::vector<Id> freed;
        for (const auto& [to, from] : edges) {
            if (!trapped_[to] && (freed.empty() || freed.back() != to)) freed.push_back(to);
        }
        while (!freed.empty()) {
            const auto into = std::ranges::equal_range(edges, freed.back(), {}, &std::pair<Id, Id>::first);
            freed.pop_back();
            for (const auto& [to, from] : into) {
                if (trapped_[from]) freed.push_back(from);
                trapped_[from] = false;
            }
        }
        const auto first = std::find(trapped_.begin(), trapped_.end(), true);
        if (first == trapped_.end()) return;
        const auto id = static_cast<Id>(first - trapped_.begin());
        note(FaultKind::Livelock, {id, static_cast<int>(pathTo(id).size()), false});
    }

    // Without the first state.
    [[nodiscard]] std::vector<Id> pathTo(Id id) const {
        std::vector<Id> path;
        for (; id != 0; id = states_.parentOf(id)) path.push_back(id);
        std::ranges::reverse(path);
        return path;
    }

    // The stored states are mirror images of the real ones, so the actors are found by trying each.
    Schedule scheduleTo(End end, FaultKind kind) {
        Schedule schedule;
        std::vector<Id> row = start_;
        std::vector<Id> next(row.size());
        const auto take = [&](auto fits) {
            int actor = 0;
            while (!fits(graph_.step(row, actor, next))) ++actor;
            schedule.push_back(actor);
            row = next;
        };
        for (const Id id : pathTo(end.state))
            take([&](Graph::Move move) { return move.kind == Kind::Stepped && idOf(next) == id; });
        if (end.byStep)
            take([kind](Graph::Move move) { return move.kind == Kind::Faulted && move.fault == kind; });
        return schedule;
    }

    Id idOf(Ids row) {
        std::vector<Id> sorted(row.begin(), row.end());
        graph_.sortMirrors(sorted);
        return states_.find(sorted);
    }

    bool endsIn(Ids row, FaultKind kind) {
        if (const Id id = idOf(row); kind == FaultKind::Livelock && id < trapped_.size() && trapped_[id])
            return true;
        expander_.expand(row);
        return std::ranges::any_of(expander_.endings, [kind](const Expander::Ending& ending) {
            return ending.actor < 0 && ending.move.kind == Kind::Faulted && ending.move.fault == kind;
        });
    }

    static constexpr std::size_t kReserveBytes = std::size_t{64} << 10;

    std::vector<char> reserve_; // given back when memory runs out, to leave room for the report
    Budget budget_;
    Graph graph_;
    std::vector<Id> start_;
    RowTable states_;
    Expander expander_;
    Id explored_ = 0; // the states before this one have all their successors in the table
    bool stopped_ = false;
    std::vector<bool> trapped_;
    std::map<FaultKind, End> ends_;
    Findings findings_;
};

} // namespace

Findings search(const Machine& machine, const Allowance& allowance) {
    const Budget budget(allowance);
    State state;
    const Outcome outcome = machine.start(state);
    if (outcome.kind == Kind::Faulted) return {.faults = {{outcome.fault.kind(), {}}}};
    if (outcome.kind == Kind::Cut) return {.limits = {outcome.limit}};
    return searchFrom(machine, state, budget.rest());
}

Findings searchFrom(const Machine& machine, const State& state, const Allowance& allowance) {
    return Search(machine, state, allowance).breadthFirst();
}

bool isLivelocked(const Machine& machine, const State& state, const Allowance& allowance) {
    return Search(machine, state, allowance).findsNoWayOut();
}

} // namespace lockstep::race
