#include <fmt/format.h>

#include "base/units.h"
#include "threads/labs/counter/counter_scene.h"

namespace lockstep::threads {
namespace {

using enum CounterStep;

std::string_view verb(std::int64_t amount) {
    return amount > 0 ? "allocated a page" : "freed a page";
}

std::string_view verdict(std::int64_t value, std::int64_t limit) {
    return value >= limit ? "so it is refused a page" : "so it may have a page";
}

std::string checked(const CounterScene& scene, const Event& event) {
    const std::string seen = withCommas(event.value);
    const std::string limit = withCommas(event.extra);
    const bool over = event.value >= event.extra;
    if (scene.shape().kind == CounterKind::Compare) {
        return fmt::format("read {}, too far {} the limit of {} for the deltas to matter, {}.", seen,
                           over ? "over" : "under", limit, verdict(event.value, event.extra));
    }
    std::string text =
        fmt::format("read {} against the limit of {}, {}.", seen, limit, verdict(event.value, event.extra));
    if (isPercpu(scene.shape().kind) && over != (scene.exact() >= event.extra)) {
        text += fmt::format(" The exact sum, {}, says otherwise: that is the price of the fix.",
                            withCommas(scene.exact()));
    }
    return text;
}

std::string sentence(const CounterScene& scene, const Event& event) {
    const CounterScene::Thread& self = scene.thread(event.thread);
    const CounterScene::Shape& shape = scene.shape();
    const bool percpu = isPercpu(shape.kind);
    switch (event.step<CounterStep>()) {
        case Checked: return checked(scene, event);
        case NeedsSum:
            return fmt::format(
                "read {}, within {} of the limit of {}. That is too close to call, so it needs the lock to "
                "sum.",
                withCommas(event.value), withCommas(shape.sumZone()), withCommas(event.extra));
        case NeedsLockToRead: return "wants a page, and needs the lock just to read the count.";
        case NeedsLockToAdd: return fmt::format("{}, and needs the lock to count it.", verb(event.extra));
        case NeedsFold:
            return fmt::format(
                "{}, which takes its delta to {}: a whole batch. It needs the lock to fold it.",
                verb(event.extra), withSign(event.value));
        case TookLock:
            if (!percpu) return "took the lock.";
            if (self.errand == CounterScene::Errand::Fold) return "took the lock to fold its delta.";
            return fmt::format("took the lock to read {}. Every other sum and fold must wait.",
                               plural(shape.deltas, "delta"));
        case Summed:
            return fmt::format("{} {} and unlocked. The limit is {}, {}.", percpu ? "summed to" : "read",
                               withCommas(event.value), withCommas(self.limit),
                               verdict(event.value, self.limit));
        case Folded:
            if (!percpu)
                return fmt::format("made the count {} and unlocked.", withCommas(event.value + event.extra));
            return fmt::format(
                "folded {} into the shared count, making it {}, and unlocked. Its delta is 0 again.",
                withSign(event.extra), withCommas(event.value + event.extra));
        case AddedLocally:
            return fmt::format("{}. Only its own delta changed, to {}; the shared count knows nothing of it.",
                               verb(event.extra), withSign(event.value));
        case AddedAtomically:
            return fmt::format("{} and made the count {}. That took the cache line from every other CPU.",
                               verb(event.extra), withCommas(event.value + event.extra));
    }
    return {};
}

} // namespace

std::string CounterScene::narrate(const Event& event) const {
    return label(event.thread) + " " + sentence(*this, event);
}

std::string CounterScene::whyWaiting(int index) const {
    if (holder_ != kNobody)
        return fmt::format("{} is spinning on the counter’s lock, which {} holds.", label(index),
                           label(holder_));
    return label(index) +
           " is spinning on the counter’s lock. It is free, but another thread is ahead in its queue.";
}

std::string CounterScene::status(int index) const {
    const Thread& self = thread(index);
    if (self.errand == Errand::None) return self.refused ? "refused" : "";
    if (index != holder_) return holder_ == kNobody ? "wants the lock" : "waits for " + label(holder_);
    if (!isPercpu(shape_.kind)) return "has the lock";
    return self.errand == Errand::Fold ? "folding" : "summing";
}

} // namespace lockstep::threads
