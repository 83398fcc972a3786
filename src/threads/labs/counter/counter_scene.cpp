#include "threads/labs/counter/counter_scene.h"

#include "threads/sync/percpu_counter.h"

namespace lockstep::threads {

using enum CounterStep;

std::int64_t CounterScene::Shape::driftBound() const {
    return PercpuCounter::driftBound(deltas, batch);
}

std::int64_t CounterScene::Shape::sumZone() const {
    return kind == CounterKind::Compare ? PercpuCounter::sumZone(deltas, batch) : 0;
}

CounterScene::CounterScene(const Shape& shape, const Reading& reading)
    : shape_(shape),
      threads_(static_cast<std::size_t>(shape.threads)),
      count_(reading.count),
      limit_(reading.limit),
      turn_(reading.turn) {
    for (std::size_t index = 0; index < reading.deltas.size(); ++index)
        threads_[index].delta = reading.deltas[index];
}

std::int64_t CounterScene::exact() const {
    std::int64_t total = count_;
    for (const Thread& each : threads_) total += each.delta;
    return total;
}

void CounterScene::apply(const Event& event) {
    Thread& self = threads_.at(event.thread);
    self.refused = false;
    switch (event.step<CounterStep>()) {
        case Checked:
            limit_ = event.extra;
            self.refused = event.value >= event.extra;
            break;
        case NeedsSum:
        case NeedsLockToRead:
            limit_ = self.limit = event.extra;
            self.errand = Errand::Sum;
            break;
        case NeedsLockToAdd:
        case NeedsFold:
            self.errand = Errand::Fold;
            self.amount = static_cast<int>(event.extra);
            break;
        case TookLock:
            holder_ = event.thread;
            ++turn_;
            break;
        case Summed:
            holder_ = kNobody;
            self.errand = Errand::None;
            self.refused = event.value >= self.limit;
            break;
        case Folded:
            holder_ = kNobody;
            count_ += event.extra;
            self = {};
            break;
        case AddedLocally: self.delta = static_cast<int>(event.value); break;
        case AddedAtomically: count_ += event.extra; break;
    }
}

Lane CounterScene::lane(int index) const {
    if (index == holder_) return {Lane::Activity::Holding};
    return {thread(index).errand == Errand::None ? Lane::Activity::Idle : Lane::Activity::Waiting};
}

bool CounterScene::routine(const Event& event) const {
    return !event.is(Folded) && !event.is(Summed) && !event.is(AddedAtomically);
}

std::int64_t CounterScene::watched() const {
    return shape_.kind == CounterKind::ReadPositive ? std::max<std::int64_t>(0, count_) : count_;
}

std::optional<std::int64_t> CounterScene::sighting(const Event& event) const {
    return event.is(Checked) || event.is(NeedsSum) ? std::optional(event.value) : std::nullopt;
}

Fit CounterScene::fit(const Event& event, std::span<const Event> /*upcoming*/) const {
    switch (event.step<CounterStep>()) {
        case TookLock: return holder_ == kNobody && event.extra == turn_ ? Fit::Exact : Fit::Blocked;
        case Folded: return event.value == count_ ? Fit::Exact : Fit::Blocked;
        case AddedAtomically: return event.value == count_ ? Fit::Exact : Fit::Loose;
        case Checked:
        case NeedsSum: return Fit::Loose;
        default: return Fit::Exact;
    }
}

} // namespace lockstep::threads
