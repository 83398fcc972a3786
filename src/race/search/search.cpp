#include "race/search/search.h"

#include <map>
#include <ranges>

#include "race/program/bounds.h"
#include "race/search/expander.h"
#include "race/search/regroup.h"

namespace lockstep::race {
namespace {

using Kind = Outcome::Kind;

class Search {
public:
    Search(const Machine& machine, const State& state, const SearchLimits& allowance, SearchOptions method)
        : method_(method),
          budget_(allowance),
          graph_(machine),
          start_(graph_.rowOf(state)),
          states_(graph_.width()),
          expander_(graph_, budget_, states_, method.partialOrder && !machine.rules().races) {
        std::vector<Id> first = start_;
        graph_.sortMirrors(first);
        reserve_.reserve(kReserveBytes);
        states_.add(first, hashOf(first), 0);
    }

    Findings breadthFirst() {
        guarded([this] { explore(); });
        if (graph_.mayHaveCycles() && !stopped_ && !mayNotBeShortest()) guarded([this] { findTraps(); });
        findings_.states = states_.size();
        for (const auto& [kind, end] : ends_) {
            guarded([&, kind = kind, end = end] {
                findings_.faults.push_back(
                    {kind, scheduleTo(end.state, end.byStep ? std::optional(kind) : std::nullopt)});
            });
        }
        for (const auto& [values, id] : finals_) {
            guarded([&, &values = values, id = id] {
                findings_.finals.push_back({values, method_.finalSchedules ? scheduleTo(id) : Schedule{}});
            });
        }
        // A limit that only stops the tidying has hidden no fault.
        const std::set<Limit> limits = findings_.limits;
        for (Finding& finding : findings_.faults) {
            const auto isFaulty = [&](Ids row) { return endsIn(row, finding.kind); };
            guarded([&] { regroup(graph_, start_, finding.schedule, finding.kind, isFaulty, budget_); });
        }
        if (method_.finalSchedules) guarded([this] { regroupFinals(); });
        findings_.limits = limits;
        std::ranges::stable_sort(findings_.faults, {},
                                 [](const Finding& finding) { return finding.schedule.size(); });
        return std::move(findings_);
    }

    // The reduction keeps every fault, but may put steps before it that it does not need.
    [[nodiscard]] bool mayNotBeShortest() const { return expander_.skipped && !ends_.empty(); }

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
        for (int depth = 0; explored_ < states_.size() && !mayNotBeShortest(); ++explored_) {
            if (explored_ == layerEnd) {
                layerEnd = states_.size();
                ++depth;
                if (SearchMonitor* watch = budget_.allowance().watch) watch->depth = depth;
            }
            // A longer schedule could not be replayed.
            const bool tooDeep = static_cast<std::size_t>(depth) == limits::kScheduleSteps;
            if (tooDeep || states_.size() > budget_.allowance().states) {
                findings_.limits.insert(tooDeep ? Limit::Length : Limit::States);
                return;
            }
            expander_.expand(states_[explored_]);
            addSuccessors(explored_);
            noteEndings(depth);
        }
    }

    void noteEndings(int depth) {
        for (const auto& [move, actor] : expander_.endings) {
            if (move.kind == Kind::Cut) findings_.limits.insert(move.limit);
            if (move.kind == Kind::Stepped) noteFinal();
            if (move.kind == Kind::Faulted)
                note(move.fault, {explored_, depth + (actor < 0 ? 0 : 1), actor >= 0});
        }
    }

    void noteFinal() {
        if (finals_.size() * graph_.finalValues().size() > kMostFinalValues) throw Stop{Limit::Memory};
        finals_.try_emplace(graph_.finalValues(), explored_);
    }

    // They share the effort, since a list of many states is awaited as one.
    void regroupFinals() {
        const std::size_t each =
            4 * kRegroupingSteps / std::clamp<std::size_t>(finals_.size(), 4, kMostRegrouped);
        for (Final& final : findings_.finals | std::views::take(kMostRegrouped)) {
            const Id end = finals_.at(final.values);
            regroup(
                graph_, start_, final.schedule, std::nullopt, [&](Ids row) { return idOf(row) == end; },
                budget_, each);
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
    Schedule scheduleTo(Id end, std::optional<FaultKind> thenFault = std::nullopt) {
        Schedule schedule;
        std::vector<Id> row = start_;
        std::vector<Id> next(row.size());
        const auto take = [&](auto fits) {
            int actor = 0;
            while (!fits(graph_.step(row, actor, next))) ++actor;
            schedule.push_back(actor);
            row = next;
        };
        for (const Id id : pathTo(end))
            take([&](Graph::Move move) { return move.kind == Kind::Stepped && idOf(next) == id; });
        if (thenFault)
            take([&](Graph::Move move) { return move.kind == Kind::Faulted && move.fault == thenFault; });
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
    static constexpr std::size_t kMostFinalValues = 8'000'000;
    static constexpr std::size_t kMostRegrouped = 256;

    SearchOptions method_;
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
    std::map<Values, Id> finals_;
    Findings findings_;
};

} // namespace

Findings search(const Machine& machine, const SearchLimits& allowance, SearchOptions method) {
    const Budget budget(allowance);
    State state;
    const Outcome outcome = machine.start(state);
    if (outcome.kind == Kind::Faulted) return {.faults = {{outcome.fault.kind(), {}}}};
    if (outcome.kind == Kind::Cut) return {.limits = {outcome.limit}};
    return searchFrom(machine, state, budget.rest(), method);
}

Findings searchFrom(const Machine& machine, const State& state, const SearchLimits& allowance,
                    SearchOptions method) {
    const Budget budget(allowance);
    Findings reduced;
    {
        Search first(machine, state, allowance, method);
        reduced = first.breadthFirst();
        if (!first.mayNotBeShortest()) return reduced;
    }
    method.partialOrder = false;
    Findings full = Search(machine, state, budget.rest(), method).breadthFirst();
    // If that was cut off first, a longer schedule is better than none.
    for (Finding& fault : reduced.faults) {
        if (std::ranges::count(full.faults, fault.kind, &Finding::kind) == 0)
            full.faults.push_back(std::move(fault));
    }
    return full;
}

bool isLivelocked(const Machine& machine, const State& state, const SearchLimits& allowance) {
    return Search(machine, state, allowance, {}).findsNoWayOut();
}

} // namespace lockstep::race
