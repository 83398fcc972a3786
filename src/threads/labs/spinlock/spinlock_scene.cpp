#include "threads/labs/spinlock/spinlock_scene.h"

#include "threads/sync/qspinlock_word.h"
#include "threads/sync/sleeping_mutex.h"

namespace lockstep::threads {
namespace {

bool sawPending(const Event& event) {
    return (event.value & qword::kPending) != 0;
}

} // namespace

std::uint32_t SpinlockScene::word() const {
    const std::uint32_t locked = holder_ == kNobody ? 0 : 1;
    if (kind_ == LockKind::Mutex) return locked != 0 && marked_ ? SleepingMutex::kMarked : locked;
    if (kind_ != LockKind::Qspinlock) return locked;
    const bool pendingBit = pending_ != kNobody || strayPending_ > 0;
    return (tail_ == kNobody ? 0 : qword::encodeTail(tail_, 0)) | (pendingBit ? qword::kPending : 0) | locked;
}

std::uint32_t SpinlockScene::nowServing() const {
    return static_cast<std::uint32_t>(holder_ == kNobody ? turns_ : turns_ - 1);
}

std::uint32_t SpinlockScene::nextTicket() const {
    return static_cast<std::uint32_t>(turns_ + std::ssize(queue_));
}

std::vector<int> SpinlockScene::overtakenBy(int winner) const {
    const bool newcomer = thread(winner).phase == Phase::Outside;
    std::vector<int> earlier;
    for (int index = 0; index < threads(); ++index) {
        const Thread& other = thread(index);
        if (index == winner || other.phase == Phase::Outside) continue;
        if (newcomer || other.arrival < thread(winner).arrival) earlier.push_back(index);
    }
    return earlier;
}

void SpinlockScene::acquire(int winner) {
    for (const int loser : overtakenBy(winner)) ++at(loser).overtaken;
    std::erase(queue_, winner);
    at(winner).phase = Phase::Holding;
    holder_ = winner;
    ++turns_;
}

void SpinlockScene::apply(const Event& event) {
    using enum LockStep;
    const auto step = event.step<LockStep>();
    const int who = event.thread;
    Thread& self = at(who);

    if (releases(step)) {
        if (step == HandedOver) at(event.other).granted = true;
        if (step == Released && kind_ == LockKind::Mcs) tail_ = kNobody;
        holder_ = kNobody;
        self = {};
        return;
    }
    if (acquires(step)) {
        acquire(who);
    } else if (self.phase == Phase::Outside) {
        self.phase = Phase::Arrived;
        self.arrival = ++arrivals_;
    }

    switch (step) {
        case Acquired:
            if (kind_ == LockKind::Mcs) tail_ = who;
            marked_ = false;
            break;
        case SawFree:
        case Woke: self.phase = Phase::SawFree; break;
        case LostSwap: self.phase = Phase::Arrived; break;
        case TookTicket:
            self.phase = Phase::Queued;
            self.ticket = event.value;
            queue_.push_back(who);
            break;
        case SwappedTail:
            self.phase = event.other == kNobody ? Phase::Head : Phase::Unlinked;
            self.predecessor = event.other;
            tail_ = who;
            queue_.push_back(who);
            break;
        case Linked:
            self.phase = Phase::Queued;
            at(event.other).next = who;
            break;
        case SuccessorUnlinked:
        case SetLocked: self.needsNext = true; break;
        case SetPending:
            self.phase = Phase::Pending;
            pending_ = who;
            break;
        case LostPending: strayPending_ += sawPending(event) ? 0 : 1; break;
        case ClearedPending: --strayPending_; break;
        case PendingAcquired: pending_ = kNobody; break;
        case TookNode: self.phase = Phase::HasNode; break;
        case BecameHead: self.phase = Phase::Head; break;
        case SawWordClear: self.phase = Phase::Cleared; break;
        case EmptiedQueue: tail_ = kNobody; break;
        case PromotedNext:
            at(event.other).granted = true;
            self.next = kNobody;
            self.needsNext = false;
            break;
        case FellAsleep:
            self.phase = Phase::Asleep;
            marked_ = marked_ || event.value == SleepingMutex::kHeld;
            break;
        case AcquiredMarked: marked_ = true; break;
        default: break;
    }
}

Lane SpinlockScene::lane(int index) const {
    switch (thread(index).phase) {
        case Phase::Outside: return {};
        case Phase::Holding: return {Lane::Activity::Holding};
        case Phase::Asleep: return {Lane::Activity::Sleeping};
        default: return {Lane::Activity::Waiting};
    }
}

bool SpinlockScene::routine(const Event& event) const {
    return !acquires(event.step<LockStep>());
}

void SpinlockScene::annotate(Trace& trace) const {
    // Without its acquisition, the start of a last attempt cannot be placed.
    while (!trace.events.empty() && !releases(trace.events.back().step<LockStep>())) {
        trace.events.pop_back();
        trace.cutShort = true;
    }
    std::int64_t turn = 0;
    for (auto event = trace.events.rbegin(); event != trace.events.rend(); ++event) {
        if (releases(event->step<LockStep>())) turn = 0;
        if (acquires(event->step<LockStep>())) turn = event->extra;
        event->extra = turn;
    }
}

std::optional<std::int64_t> SpinlockScene::sighting(const Event& event) const {
    using enum LockStep;
    const auto step = event.step<LockStep>();
    const bool onlyLooked = step == FoundHeld || step == SawFree || step == LostSwap ||
                            step == AwaitedHandover || step == SawWordClear || step == LostTail ||
                            (step == LostPending && sawPending(event)) ||
                            (step == FellAsleep && event.value == SleepingMutex::kMarked);
    return onlyLooked ? std::optional(event.value) : std::nullopt;
}

// The rules that no order may break: one holder, and a queue that is served from its front.
bool SpinlockScene::allows(const Event& event) const {
    using enum LockStep;
    const auto step = event.step<LockStep>();
    const int who = event.thread;
    const Thread& self = thread(who);
    const bool first = !queue_.empty() && queue_.front() == who && pending_ == kNobody;
    const std::int64_t ahead = std::ssize(queue_) + (pending_ == kNobody ? 0 : 1);
    const auto comesAfter = [&](std::int64_t others) {
        return event.extra == 0 || event.extra == turns_ + others + 1;
    };

    if (acquires(step) && (holder_ != kNobody || !comesAfter(0))) return false;
    switch (step) {
        case Acquired:
        case TrylockAcquired: return ahead == 0;
        case TookTicket: return event.value == nextTicket();
        case Served:
        case SetLocked: return first;
        case SawOwnFlag: return first && self.granted;
        case EmptiedQueue: return first && tail_ == who;
        case SwappedTail: return event.other == tail_ && comesAfter(ahead);
        case SetPending: return ahead == 0 && comesAfter(0);
        case BecameHead: return self.granted;
        case SuccessorUnlinked: return tail_ != who;
        case HandedOver:
        case PromotedNext: return self.next == event.other;
        case Released: return kind_ != LockKind::Mcs || tail_ == who;
        default: return true;
    }
}

Fit SpinlockScene::fit(const Event& event, std::span<const Event> /*upcoming*/) const {
    using enum LockStep;
    if (!allows(event)) return Fit::Blocked;
    const auto step = event.step<LockStep>();
    const bool oneWord = kind_ != LockKind::Ticket && kind_ != LockKind::Mcs;
    const bool sawWord = oneWord && step != Linked && step != TookNode && step != OutOfNodes &&
                         step != BecameHead && step != PromotedNext && step != Woke;
    return !sawWord || event.value == word() ? Fit::Exact : Fit::Loose;
}

} // namespace lockstep::threads
