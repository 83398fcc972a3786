#include <fmt/format.h>

#include "threads/labs/spinlock/spinlock_scene.h"
#include "threads/sync/qspinlock_word.h"
#include "threads/sync/sleeping_mutex.h"

namespace lockstep::threads {
namespace {

using enum LockStep;
using Phase = SpinlockScene::Phase;

// ", ahead of T2 and T5, which came earlier"
std::string overtaking(const SpinlockScene& scene, int winner) {
    const std::vector<int> losers = scene.overtakenBy(winner);
    if (losers.empty()) return "";
    std::string names = scene.label(losers[0]);
    if (losers.size() == 2) names += " and " + scene.label(losers[1]);
    if (losers.size() > 2) names = fmt::format("{} threads", losers.size());
    return fmt::format(", ahead of {}, which came earlier", names);
}

std::string holderOf(const SpinlockScene& scene) {
    return scene.holder() == kNobody ? "another thread" : scene.label(scene.holder());
}

bool anyWaiting(const SpinlockScene& scene) {
    for (int index = 0; index < scene.threads(); ++index) {
        if (index != scene.holder() && scene.thread(index).phase != Phase::Outside) return true;
    }
    return false;
}

// Each of these gives what follows the thread's name.

std::string testAndSet(const SpinlockScene& scene, const Event& event) {
    const bool readsFirst = scene.kind() == LockKind::Ttas;
    switch (event.step<LockStep>()) {
        case Acquired:
            return fmt::format("swapped in 1 and got 0 back, so it holds the lock{}.",
                               overtaking(scene, event.thread));
        case FoundHeld:
            return readsFirst
                       ? fmt::format("read 1: {} holds the lock. It keeps reading, from its own cache.",
                                     holderOf(scene))
                       : fmt::format(
                             "swapped in 1 and got 1 back: {} holds the lock. It keeps swapping, and "
                             "each try moves the cache line.",
                             holderOf(scene));
        case SawFree: return "read 0. The lock looks free, but only the swap that comes next can win it.";
        case LostSwap:
            return fmt::format("swapped too late: {} got there first. It goes back to reading.",
                               holderOf(scene));
        default:
            return anyWaiting(scene) ? "stored 0. There is no queue, so the lock goes to whoever swaps first."
                                     : "stored 0. The lock is free, and nobody is waiting.";
    }
}

std::string ticket(const SpinlockScene& scene, const Event& event) {
    const std::uint32_t ahead = scene.nextTicket() - scene.nowServing();
    switch (event.step<LockStep>()) {
        case TookTicket:
            if (ahead == 0) return fmt::format("took ticket {}, which is the one being served.", event.value);
            return fmt::format("took ticket {}. With {} ahead of it, it spins on “now serving”.", event.value,
                               ahead);
        case Served:
            return fmt::format("saw its ticket, {}, being served, so it holds the lock.", event.value);
        default: {
            const auto next = static_cast<std::uint32_t>(event.value + 1);
            if (scene.queue().empty())
                return fmt::format("moved “now serving” on to {}. Nobody has that ticket yet.", next);
            return fmt::format("moved “now serving” on to {}. Every waiter sees that, but only {} may go.",
                               next, scene.label(scene.queue().front()));
        }
    }
}

std::string joinsQueue(const SpinlockScene& scene, const Event& event) {
    if (event.is(Linked)) {
        return fmt::format("linked its node behind {}’s. It now spins on its own node, and disturbs nobody.",
                           scene.label(event.other));
    }
    if (event.other == kNobody)
        return "swapped itself into the empty tail. As head of the queue it spins on the word.";
    return fmt::format(
        "swapped itself into the tail and got {0} back. Its place is fixed, but {0} cannot see it yet.",
        scene.label(event.other));
}

std::string mcs(const SpinlockScene& scene, const Event& event) {
    switch (event.step<LockStep>()) {
        case Acquired:
            return "swapped its node into the tail and got null back: no queue, so it holds the lock.";
        case SawOwnFlag: return "saw the flag in its own node set, so it holds the lock.";
        case SuccessorUnlinked:
            return "wants to unlock and sees no successor, yet the tail has moved on. It must wait for the "
                   "link.";
        case HandedOver:
            return fmt::format("set the flag in {}’s node, which hands it the lock.",
                               scene.label(event.other));
        case Released: return "had no successor, so it set the tail back to null. The lock is free.";
        default: return joinsQueue(scene, event);
    }
}

std::string afterFastPath(std::uint32_t seen) {
    if (seen == qword::kPending)
        return "A hand-over to the pending waiter is under way, so it waits a moment.";
    if (qword::hasWaiters(seen)) return "Others are waiting already, so it will queue.";
    return "Nobody else is waiting, so it will try for the pending bit.";
}

std::string qspinlockRelease(const SpinlockScene& scene) {
    if (scene.pending() != kNobody) {
        return fmt::format("cleared the locked byte. {} is pending, so it goes next.",
                           scene.label(scene.pending()));
    }
    if (scene.queue().empty())
        return "cleared the locked byte. Nobody is pending or queued, so the lock is free.";
    return fmt::format("cleared the locked byte, and left the queue alone. {} is at its head and goes next.",
                       scene.label(scene.queue().front()));
}

std::string qspinlock(const SpinlockScene& scene, const Event& event) {
    const auto seen = static_cast<std::uint32_t>(event.value);
    switch (event.step<LockStep>()) {
        case Acquired:
            return "found the whole word 0 and took the lock with one compare-and-swap: the fast path.";
        case FoundHeld: return "missed the fast path, as the word was not 0. " + afterFastPath(seen);
        case AwaitedHandover:
            if (seen == qword::kPending) return "gave up waiting for the hand-over, and will queue.";
            return "saw the hand-over finish. " + afterFastPath(seen);
        case SetPending:
            return "set the pending bit. It is next, and spins on the locked byte without needing a node.";
        case LostPending:
            if ((seen & qword::kPending) != 0)
                return "tried for the pending bit, but it was taken. It will queue.";
            return "set the pending bit, but a queue had formed meanwhile. It must undo that and queue.";
        case ClearedPending: return "cleared the pending bit that it should not have set.";
        case PendingAcquired:
            return "saw the locked byte clear. In one write it dropped pending and took the lock.";
        case TookNode:
            return "took one of its CPU’s four queue nodes. It will try the lock once more, then queue.";
        case OutOfNodes: return "has all four of its CPU’s nodes in use, so it just retries the lock.";
        case TrylockAcquired: return "found the word 0 on its last try before queueing, and took the lock.";
        case BecameHead:
            return "saw its node’s flag set. That makes it head of the queue, not owner: now it spins on the "
                   "word.";
        case SawWordClear:
            return "saw both pending and locked clear. As head of the queue, nobody can get in before it.";
        case EmptiedQueue:
            return "was still the tail, so one compare-and-swap emptied the queue and took the lock.";
        case LostTail:
            return "tried to empty the queue, but a newcomer had changed the word. It will have a successor.";
        case SetLocked:
            return "set the locked byte and holds the lock. It still has to promote its successor.";
        case PromotedNext:
            return fmt::format(
                "set the flag in {}’s node to make it head of the queue, and gave its own node back.",
                scene.label(event.other));
        case Released: return qspinlockRelease(scene);
        default: return joinsQueue(scene, event);
    }
}

std::string mutex(const SpinlockScene& scene, const Event& event) {
    switch (event.step<LockStep>()) {
        case Acquired:
            return fmt::format("changed the state from 0 to 1, so it holds the mutex{}.",
                               overtaking(scene, event.thread));
        case FoundHeld: return fmt::format("found the mutex held by {}.", holderOf(scene));
        case FellAsleep:
            return event.value == SleepingMutex::kHeld
                       ? "set the state to 2, so that the unlock will wake somebody, and went to sleep."
                       : "went to sleep. It uses no CPU until it is woken.";
        case Woke: return "woke up. The mutex was not kept for it, so it has to try again.";
        case AcquiredMarked:
            return fmt::format("took the mutex{}. It leaves the state at 2, in case others are asleep.",
                               overtaking(scene, event.thread));
        case ReleasedAndWoke:
            return "set the state to 0. It had been 2, so it asked the kernel to wake one sleeper.";
        default: return "set the state to 0. It had been 1, so no system call was needed.";
    }
}

std::string sentence(const SpinlockScene& scene, const Event& event) {
    switch (scene.kind()) {
        case LockKind::Tas:
        case LockKind::Ttas: return testAndSet(scene, event);
        case LockKind::Ticket: return ticket(scene, event);
        case LockKind::Mcs: return mcs(scene, event);
        case LockKind::Qspinlock: return qspinlock(scene, event);
        case LockKind::Mutex: return mutex(scene, event);
    }
    return {};
}

} // namespace

std::string SpinlockScene::narrate(const Event& event) const {
    return label(event.thread) + " " + sentence(*this, event);
}

std::string SpinlockScene::whyWaiting(int index) const {
    const Thread& self = thread(index);
    const std::string name = label(index);
    if (self.phase == Phase::Holding && !queue_.empty()) {
        return fmt::format("{} cannot go on until {} has linked its node.", name, label(queue_.front()));
    }
    if (self.phase == Phase::Holding) return name + " cannot go on until its successor has joined the queue.";
    if (self.phase == Phase::Asleep)
        return name + " is asleep. An unlock wakes one sleeper, and it has not been picked yet.";
    if (self.phase == Phase::Queued && kind_ == LockKind::Ticket) {
        return fmt::format("{} is still spinning: it has ticket {}, and {} is being served.", name,
                           self.ticket, nowServing());
    }
    if (self.phase == Phase::Queued) {
        return fmt::format("{} is still spinning on its own node. Only {} can set its flag.", name,
                           label(self.predecessor));
    }
    if (holder_ != kNobody)
        return fmt::format("{} is still spinning, because {} holds the lock.", name, label(holder_));
    return fmt::format("{} is still spinning, because {} has set the pending bit.", name,
                       pending_ == kNobody ? "a newcomer" : label(pending_));
}

} // namespace lockstep::threads
