#include "race/search/regroup.h"

#include <numeric>

namespace lockstep::race {
namespace {

// Breadth first, where one move is any number of steps by one actor. A row is a state, followed by the number
// of steps that each actor has left.
class Regrouping {
public:
    Regrouping(Graph& graph, std::optional<FaultKind> kind, const std::function<bool(Ids)>& isEnd,
               const Budget& budget, std::size_t mostSteps)
        : graph_(graph),
          kind_(kind),
          isEnd_(isEnd),
          budget_(budget),
          mostSteps_(mostSteps),
          width_(graph.width()),
          rows_(width_ + graph.machine().actors().size()) {}

    std::optional<Schedule> run(Ids start, const Schedule& found) {
        std::vector<Id> row(start.begin(), start.end());
        row.resize(width_ + graph_.machine().actors().size());
        // Actors are tried in the order in which the search had them first.
        std::vector<int> order;
        for (const int actor : found) {
            if (row[width_ + static_cast<std::size_t>(actor)]++ == 0) order.push_back(actor);
        }
        rows_.add(row, hashOf(row), 0);
        for (Id from = 0; from < rows_.size() && steps_ < mostSteps_; ++from) {
            for (const int actor : order) {
                if (runOn(from, actor)) return scheduleTo(from);
            }
        }
        return std::nullopt;
    }

private:
    // Whether the actor's remaining steps end the schedule.
    bool runOn(Id from, int actor) {
        row_.assign(rows_[from].begin(), rows_[from].end());
        next_.resize(width_);
        const Ids state = Ids(row_).first(width_);
        Id total = std::accumulate(row_.begin() + std::ssize(state), row_.end(), Id{0});
        for (Id& left = row_[width_ + static_cast<std::size_t>(actor)]; left > 0 && ++steps_ < mostSteps_;) {
            if (budget_.exceeded()) steps_ = mostSteps_;
            const Graph::Move move = graph_.step(state, actor, next_);
            --left;
            --total;
            if (move.kind != Outcome::Kind::Stepped)
                return total == 0 && move.kind == Outcome::Kind::Faulted && move.fault == kind_;
            std::ranges::copy(next_, row_.begin());
            if (total == 0) return isEnd_(state);
            if (graph_.hasRace(state, nullptr)) break;
            rows_.add(row_, hashOf(row_), from);
        }
        return false;
    }

    [[nodiscard]] Schedule scheduleTo(Id last) const {
        Schedule schedule;
        const std::vector<Id> none(rows_[0].size());
        Ids later = none;
        for (Id id = last;; id = rows_.parentOf(id)) {
            for (std::size_t at = width_; at < later.size(); ++at)
                schedule.insert(schedule.end(), rows_[id][at] - later[at], static_cast<int>(at - width_));
            if (id == 0) break;
            later = rows_[id];
        }
        std::ranges::reverse(schedule);
        return schedule;
    }

    Graph& graph_;
    std::optional<FaultKind> kind_;
    const std::function<bool(Ids)>& isEnd_;
    const Budget& budget_;
    std::size_t mostSteps_;
    std::size_t width_;
    RowTable rows_;
    std::vector<Id> row_;
    std::vector<Id> next_;
    std::size_t steps_ = 0;
};

} // namespace

void regroup(Graph& graph, Ids start, Schedule& schedule, std::optional<FaultKind> kind,
             const std::function<bool(Ids)>& isEnd, const Budget& budget, std::size_t mostSteps) {
    if (auto better = Regrouping(graph, kind, isEnd, budget, mostSteps).run(start, schedule))
        schedule = std::move(*better);
}

} // namespace lockstep::race
