#include "threads/recording/merge.h"

#include <algorithm>

namespace lockstep::threads {
namespace {

class Merger {
public:
    Merger(const Scene& start, std::vector<Trace> traces)
        : scene_(start.clone()),
          traces_(std::move(traces)),
          taken_(traces_.size()),
          watched_{start.watched()} {
        for (Trace& trace : traces_) start.annotate(trace);
    }

    Merged run(Ticks until, std::size_t limit) {
        while (merged_.size() < limit && gatherUpcoming() && upcoming_.front().time <= until) {
            if (!placeExact() && !placeLoose()) return {std::move(merged_), false};
        }
        return {std::move(merged_), true};
    }

private:
    // False at the end of the traces, or of one that lost its next event.
    bool gatherUpcoming() {
        upcoming_.clear();
        for (std::size_t thread = 0; thread < traces_.size(); ++thread) {
            const Trace& trace = traces_[thread];
            if (taken_[thread] < trace.events.size()) {
                upcoming_.push_back(trace.events[taken_[thread]]);
            } else if (trace.cutShort) {
                return false;
            }
        }
        std::ranges::stable_sort(upcoming_, {}, &Event::time);
        return !upcoming_.empty();
    }

    bool placeExact() {
        return std::ranges::any_of(upcoming_, [this](const Event& event) {
            if (const auto seen = scene_->sighting(event)) return placeSighting(event, *seen);
            return scene_->fit(event, upcoming_) == Fit::Exact && place(event, merged_.size());
        });
    }

    bool placeLoose() {
        return std::ranges::any_of(upcoming_, [this](const Event& event) {
            return scene_->fit(event, upcoming_) != Fit::Blocked && place(event, merged_.size());
        });
    }

    // Looks back as far as the thread's previous event. If the value is not there, it is still to come.
    bool placeSighting(const Event& event, std::int64_t seen) {
        for (std::size_t position = merged_.size();; --position) {
            if (watched_[position] == seen) return place(event, position);
            if (position == 0 || merged_[position - 1].thread == event.thread) return false;
        }
    }

    bool place(Event event, std::size_t position) {
        const bool last = position == merged_.size();
        event.time = std::min(upcoming_.front().time, last ? event.time : merged_[position].time);
        if (position > 0) event.time = std::max(event.time, merged_[position - 1].time);

        scene_->apply(event);
        const std::int64_t after = last ? scene_->watched() : watched_[position];
        const auto offset = static_cast<std::ptrdiff_t>(position);
        merged_.insert(merged_.begin() + offset, event);
        watched_.insert(watched_.begin() + offset + 1, after);
        ++taken_[event.thread];
        return true;
    }

    std::unique_ptr<Scene> scene_;
    std::vector<Trace> traces_;
    std::vector<std::size_t> taken_;
    std::vector<Event> upcoming_; // earliest first
    std::vector<Event> merged_;
    std::vector<std::int64_t> watched_; // the shared value before each merged event, and after the last
};

} // namespace

Merged mergeTraces(const Scene& start, std::vector<Trace> traces, Ticks until, std::size_t limit) {
    return Merger(start, std::move(traces)).run(until, limit);
}

} // namespace lockstep::threads
