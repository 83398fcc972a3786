#include "threads/labs/compaction/compaction_scene.h"

#include <algorithm>
#include <span>

#include "threads/labs/compaction/page_set.h"

namespace lockstep::threads {
namespace {

using enum CompactionStep;

bool unlocks(CompactionStep step) {
    return step == Allocated || step == Listed || step == Unlocked || step == Aborted || step == Relinked ||
           step == NoBlock || step == GotHugePage || step == Split || step == FreedRest;
}

} // namespace

CompactionScene::CompactionScene(const ZoneShape& shape, std::vector<Page> pages, std::uint32_t lruServing,
                                 std::uint32_t zoneServing)
    : shape_(shape),
      pages_(std::move(pages)),
      threads_(static_cast<std::size_t>(shape.threads)),
      lines_{LockLine(lruServing), LockLine(zoneServing)} {}

void CompactionScene::apply(const Event& event) {
    if (event.is(Queued)) return lines_.at(static_cast<std::size_t>(event.other)).queue(event);
    if (event.is(Locked)) return lines_.at(static_cast<std::size_t>(event.other)).take(event);
    for (LockLine& each : lines_) {
        if (each.holder() == event.thread && unlocks(event.step<CompactionStep>())) each.release();
    }
    applyToPages(event);
    applyToThread(event);
}

void CompactionScene::applyToPages(const Event& event) {
    const int self = event.thread;
    switch (event.step<CompactionStep>()) {
        case Allocated:
            put(event.extra, Page::Free);
            put(event.value, Page::Filled, self);
            break;
        case Listed:
            put(event.value, Page::Used);
            put(event.extra, Page::Emptied, self);
            break;
        case ScannedMovable:
        case ScannedFree:
            for (const int index : found(event))
                put(index, event.is(ScannedFree) ? Page::Target : Page::Source, self);
            break;
        case Copied: copy(self, event.value); break;
        case Relinked:
            turn(self, Page::Filled, Page::Used);
            turn(self, Page::Source, Page::Used);
            break;
        case NoBlock:
        case GotHugePage:
            if (event.extra > 0) turn(self, Page::Emptied, Page::Free);
            if (thread(self).targets > 0 && (event.is(GotHugePage) || event.value != 0))
                turn(self, Page::Target, Page::Free);
            for (int index = 0; event.is(GotHugePage) && index < shape_.blockPages; ++index)
                put(event.value * shape_.blockPages + index, Page::Huge, self);
            break;
        case Split: split(event); break;
        case FreedRest: turn(self, Page::Emptied, Page::Free); break;
        default: break;
    }
}

void CompactionScene::applyToThread(const Event& event) {
    Thread& self = threads_.at(event.thread);
    const auto value = static_cast<int>(event.value);
    switch (event.step<CompactionStep>()) {
        case Allocated: self.phase = value == kNoPage ? Phase::Idle : Phase::Io; break;
        case Listed:
            self.phase = Phase::Idle;
            ++score_.allocations;
            break;
        case Faulted: self = {.phase = Phase::Faulting}; break;
        case ScannedMovable:
            self.migrateAt = value;
            self.sources = static_cast<int>(event.extra);
            break;
        case ScannedFree:
            self.freeAt = value;
            self.targets = static_cast<int>(event.extra);
            break;
        case Aborted: self.phase = Phase::GivingUp; break;
        case Copied:
            self.sources -= value;
            self.targets -= value;
            break;
        case Relinked: self.sources = 0; break;
        case NoBlock:
            self.phase = value == 0 ? Phase::Compacting : Phase::GivingUp;
            if (value != 0) self.targets = 0;
            break;
        case GotHugePage:
            self = {.phase = Phase::HasHugePage};
            ++score_.hugePages;
            break;
        case FellBack:
            self = {.phase = Phase::FellBack};
            ++score_.fallbacks;
            break;
        case Split: self = {}; break;
        default: break;
    }
}

void CompactionScene::put(std::int64_t index, Page::State state, int owner) {
    if (index != kNoPage)
        pages_.at(static_cast<std::size_t>(index)) = {state, static_cast<std::int16_t>(owner)};
}

void CompactionScene::turn(int owner, Page::State from, Page::State to) {
    std::ranges::replace(pages_, Page{from, static_cast<std::int16_t>(owner)}, Page{to});
}

// The lowest sources go to the highest targets, which is the order in which the scanners found them.
void CompactionScene::copy(int owner, std::int64_t count) {
    const auto change = [owner, count](auto page, const auto& end, Page::State from, Page::State to) {
        for (std::int64_t left = count; left > 0 && page != end; ++page) {
            if (page->state != from || page->owner != owner) continue;
            page->state = to;
            --left;
        }
    };
    change(pages_.begin(), pages_.end(), Page::Source, Page::Emptied);
    change(pages_.rbegin(), pages_.rend(), Page::Target, Page::Filled);
}

void CompactionScene::split(const Event& event) {
    PageSet lru(shape_);
    for (int index = 0; index < shape_.pages(); ++index) {
        if (page(index).state == Page::Used) lru.insert(index);
    }
    const SplitPages parts =
        splitHugePage(shape_, static_cast<int>(event.extra), static_cast<std::uint32_t>(event.value), lru);
    for (const int index : parts.kept) put(index, Page::Used);
    for (const int index : parts.evicted) put(index, Page::Emptied, event.thread);
    for (const int index : parts.unused) put(index, Page::Emptied, event.thread);
}

std::vector<int> CompactionScene::found(const Event& scan) const {
    const bool down = scan.is(ScannedFree);
    std::vector<int> isolated;
    for (int back = 0; back < scan.other; ++back) {
        const int index = static_cast<int>(scan.value) + (down ? back : -back);
        if (page(index).state == (down ? Page::Free : Page::Used)) isolated.push_back(index);
    }
    return isolated;
}

std::optional<ZoneLockId> CompactionScene::lockOf(int index) const {
    for (const ZoneLockId lock : {ZoneLockId::Lru, ZoneLockId::Zone}) {
        if (line(lock).holder() == index || line(lock).placeOf(index) != kNobody) return lock;
    }
    return std::nullopt;
}

Lane CompactionScene::lane(int index) const {
    const auto lock = lockOf(index);
    if (!lock) return {};
    return {line(*lock).holder() == index ? Lane::Activity::Holding : Lane::Activity::Waiting,
            static_cast<int>(*lock)};
}

bool CompactionScene::routine(const Event& event) const {
    if (event.is(Unlocked)) return static_cast<Cause>(event.value) == Cause::Interval;
    return !event.is(Aborted) && !event.is(TrylockFailed) && !event.is(Copied) && !event.is(GotHugePage) &&
           !event.is(FellBack) && (shape_.faulters > 0 || !event.is(Listed));
}

// Whether the pages are as the thread found them under its lock.
bool CompactionScene::agrees(const Event& event) const {
    const auto onList = [this](std::int64_t taken, std::int64_t given, Page::State list) {
        return taken == given || page(taken).state == list;
    };
    const auto freeOrOurs = [&event](const Page& each) {
        return each.state == Page::Free || each.owner == event.thread;
    };
    const Thread& self = thread(event.thread);
    switch (event.step<CompactionStep>()) {
        case Allocated: return onList(event.value, event.extra, Page::Free);
        case Listed: return onList(event.extra, event.value, Page::Used);
        case ScannedMovable: return self.sources + std::ssize(found(event)) == event.extra;
        case ScannedFree: return self.targets + std::ssize(found(event)) == event.extra;
        case GotHugePage: {
            const auto first = pages_.begin() + event.value * shape_.blockPages;
            return std::all_of(first, first + shape_.blockPages, freeOrOurs);
        }
        default: return true;
    }
}

Fit CompactionScene::fit(const Event& event, std::span<const Event> upcoming) const {
    const auto lock = static_cast<ZoneLockId>(event.other);
    if (event.is(Locked)) return line(lock).admits(event) ? Fit::Exact : Fit::Blocked;

    // The waiter that a scanner saw comes first, though it may have read the clock later.
    const bool sawWaiter =
        (event.is(Aborted) || event.is(Unlocked)) && static_cast<Cause>(event.value) == Cause::Contended;
    const auto queues = [&event](const Event& next) { return next.is(Queued) && next.other == event.other; };
    if (sawWaiter && line(lock).waiting() == 0 && std::ranges::any_of(upcoming, queues)) return Fit::Blocked;

    return agrees(event) ? Fit::Exact : Fit::Blocked;
}

} // namespace lockstep::threads
