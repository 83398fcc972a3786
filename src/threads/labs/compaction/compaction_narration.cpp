#include <fmt/format.h>

#include "base/units.h"
#include "threads/labs/compaction/compaction_scene.h"

namespace lockstep::threads {
namespace {

using enum CompactionStep;
using Phase = CompactionScene::Phase;

std::string_view nameOf(ZoneLockId lock) {
    return lock == ZoneLockId::Lru ? "the LRU lock" : "the zone lock";
}

std::string waitsFor(const CompactionScene& scene, ZoneLockId lock) {
    const int holder = scene.line(lock).holder();
    if (holder == kNobody) return fmt::format("{}, behind those with earlier tickets.", nameOf(lock));
    return fmt::format("{}, which {} holds{}.", nameOf(lock), scene.label(holder),
                       scene.thread(holder).phase == Phase::Compacting ? " for compaction" : "");
}

std::string locked(const CompactionScene& scene, const Event& event) {
    const bool lru = static_cast<ZoneLockId>(event.other) == ZoneLockId::Lru;
    if (!scene.shape().isFaulter(event.thread))
        return lru ? "took the LRU lock, to put its page on the list." : "took the zone lock, to get a page.";
    switch (scene.thread(event.thread).phase) {
        case Phase::Faulting: return "took the zone lock, to look for a block that is already free.";
        case Phase::Compacting:
            return lru ? "took the LRU lock. Until it lets go, no allocator can put a page on the list."
                       : "took the zone lock. Until it lets go, no allocator can get a page.";
        case Phase::HasHugePage: return "is done with its huge page, and took the LRU lock to split it.";
        default: return fmt::format("took {}, to give pages back.", lru ? "the LRU lock" : "the zone lock");
    }
}

std::string allocated(const Event& event) {
    if (event.value == kNoPage) return "found no free page, and unlocked. It will try again.";
    if (event.extra == kNoPage || event.extra == event.value)
        return fmt::format("took page {} for its I/O, and unlocked.", event.value);
    return fmt::format("freed page {}, took page {} for its I/O, and unlocked.", event.extra, event.value);
}

std::string scanned(const CompactionScene& scene, const Event& event) {
    const bool down = event.is(ScannedFree);
    const CompactionScene::Thread& self = scene.thread(event.thread);
    const std::int64_t isolated = event.extra - (down ? self.targets : self.sources);
    const std::string_view scanner = down ? "free scanner down" : "migration scanner up";
    std::string text;
    if (event.other > 1) {
        text = fmt::format("moved its {} over {}, and isolated {} {}.", scanner, plural(event.other, "page"),
                           isolated, down ? "to move into" : "to move out");
    } else if (isolated > 0) {
        text = fmt::format("moved its {} to page {}, and isolated it {}.", scanner, event.value,
                           down ? "as a place to move into" : "to be moved out");
    } else {
        text = fmt::format("moved its {} to page {}, which is {}.", scanner, event.value,
                           down ? "not free" : "not on the LRU list");
    }
    const LockLine& line = scene.line(down ? ZoneLockId::Zone : ZoneLockId::Lru);
    if (line.waiting() == 1) text += fmt::format(" {} is spinning meanwhile.", scene.label(line.next()));
    if (line.waiting() > 1) text += fmt::format(" {} threads are spinning meanwhile.", line.waiting());
    return text;
}

std::string unlocked(const CompactionScene& scene, const Event& event) {
    const std::string_view lock = nameOf(static_cast<ZoneLockId>(event.other));
    switch (static_cast<Cause>(event.value)) {
        case Cause::Interval:
            return fmt::format("dropped {}, as it does every {}. It will want it straight back.", lock,
                               plural(scene.shape().unlockPages, "page"));
        case Cause::Contended:
            return fmt::format(
                "saw a waiter, and dropped {}. Sync compaction does not give up: it queues again.", lock);
        case Cause::Resched:
            return fmt::format("saw need_resched, and dropped {} so that it can yield.", lock);
        default: return fmt::format("reached the end of the block, and dropped {}.", lock);
    }
}

std::string aborted(const CompactionScene& scene, const Event& event) {
    const auto lock = static_cast<ZoneLockId>(event.other);
    const LockLine& line = scene.line(lock);
    switch (static_cast<Cause>(event.value)) {
        case Cause::Resched:
            return "saw need_resched, and gave up compacting. The same exit serves for contention, so an "
                   "abort does not prove that there was any.";
        case Cause::Contended:
            if (line.holder() != event.thread)
                return fmt::format("saw a holder and a waiter at {}, and gave up without queuing.",
                                   nameOf(lock));
            return fmt::format("saw {} waiting for {}, so it unlocked and gave up compacting.",
                               line.waiting() > 0 ? scene.label(line.next()) : "someone", nameOf(lock));
        default: return "was interrupted, and gave up compacting.";
    }
}

std::string relinked(const Event& event) {
    if (event.value == 0)
        return fmt::format("put {} back on the LRU list unmoved, and unlocked. That scan was wasted.",
                           plural(event.extra, "page"));
    return fmt::format("put {} on the LRU list{}, and unlocked.", plural(event.value, "moved page"),
                       event.extra == 0 ? "" : fmt::format(" with {} that found no place", event.extra));
}

std::string noBlock(const CompactionScene& scene, const Event& event) {
    if (scene.thread(event.thread).phase == Phase::Faulting)
        return "found no block that is wholly free, and unlocked. It will compact memory to make one.";
    return fmt::format("freed {} and unlocked. Still no block is wholly free, {}.",
                       plural(event.extra, "page"),
                       event.value == 0 ? "so it goes on to the next" : "and this run is over");
}

std::string_view whyFallBack(Cause cause) {
    switch (cause) {
        case Cause::Contended: return "That is the price of giving way: one huge page fewer.";
        case Cause::Resched: return "Its time slice ran out before a block was free.";
        case Cause::ScannersMet: return "Its scanners met before any block was free.";
        default: return "It was interrupted.";
    }
}

std::string sentence(const CompactionScene& scene, const Event& event) {
    const auto lock = static_cast<ZoneLockId>(event.other);
    switch (event.step<CompactionStep>()) {
        case Queued: return "began to spin on " + waitsFor(scene, lock);
        case Locked: return locked(scene, event);
        case Allocated: return allocated(event);
        case Listed:
            return fmt::format(
                "put page {} on the LRU list, evicted page {}, and unlocked: one allocation done.",
                event.value, event.extra);
        case Faulted:
            return fmt::format("touched new memory, and would like a huge page: a whole block of {}.",
                               plural(scene.shape().blockPages, "free page"));
        case ScannedMovable:
        case ScannedFree: return scanned(scene, event);
        case Unlocked: return unlocked(scene, event);
        case Aborted: return aborted(scene, event);
        case Rescheduled:
            return "called cond_resched with no lock held, and has a new time slice (modelled).";
        case TrylockFailed:
            return fmt::format(
                "failed a trylock on {}. It will wait for it anyway, finish this block, and then stop.",
                nameOf(lock));
        case Copied:
            return fmt::format("copied {} from the bottom of the zone to the top. That needs no lock.",
                               plural(event.value, "page"));
        case Relinked: return relinked(event);
        case NoBlock: return noBlock(scene, event);
        case GotHugePage:
            return fmt::format("{}found block {} wholly free, and took it as a huge page.",
                               event.extra == 0 ? "" : "freed " + plural(event.extra, "page") + ", ",
                               event.value);
        case FellBack:
            return fmt::format("fell back to a small page. {}", whyFallBack(static_cast<Cause>(event.value)));
        case Split:
            return "split its huge page. Some parts stay in use and push other pages out, so memory is "
                   "fragmented again.";
        case FreedRest: return "freed what the split left over, and unlocked.";
    }
    return {};
}

} // namespace

std::string CompactionScene::narrate(const Event& event) const {
    return label(event.thread) + " " + sentence(*this, event);
}

std::string CompactionScene::whyWaiting(int index) const {
    const auto lock = lockOf(index);
    return label(index) + (lock ? " is still spinning on " + waitsFor(*this, *lock) : " is busy.");
}

std::string CompactionScene::status(int index) const {
    const auto lock = lockOf(index);
    if (lock && !shape_.isFaulter(index)) return "allocator";
    if (lock && line(*lock).holder() != index) return "faulter";
    switch (thread(index).phase) {
        case Phase::Idle: return shape_.isFaulter(index) ? "runs" : "wants a page";
        case Phase::Io: return "I/O";
        case Phase::Faulting: return "faults";
        case Phase::Compacting: return "compacts";
        case Phase::GivingUp: return "gives up";
        case Phase::HasHugePage: return "huge page";
        case Phase::FellBack: return "small page";
    }
    return {};
}

} // namespace lockstep::threads
