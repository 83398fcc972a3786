#include "threads/labs/credcache/credcache_scene.h"

#include <algorithm>

namespace lockstep::threads {

using enum CredStep;

CredcacheScene::CredcacheScene(Start start)
    : protocol_(start.protocol),
      hashBits_(start.hashBits),
      users_(start.users),
      nextSerial_(start.nextSerial),
      entries_(std::move(start.entries)),
      line_(start.nowServing) {
    std::ranges::sort(entries_, {}, &Entry::serial);
    for (auto& references : start.references) threads_.push_back({.references = std::move(references)});
    threads_.emplace_back();
}

const CredcacheScene::Entry* CredcacheScene::entry(std::int64_t serial) const {
    const auto found = std::ranges::lower_bound(entries_, serial, {}, &Entry::serial);
    return found != entries_.end() && found->serial == serial ? &*found : nullptr;
}

bool CredcacheScene::holds(int index, std::int64_t serial) const {
    return std::ranges::count(thread(index).references, serial) > 0;
}

bool CredcacheScene::inUse(std::int64_t serial) const {
    for (int index = 0; index < threads(); ++index) {
        if (thread(index).pointer == serial || holds(index, serial)) return true;
    }
    return false;
}

CredFault CredcacheScene::faultOf(const Event& event) {
    return event.extra != 0 && event.other > 0 ? static_cast<CredFault>(event.other) : CredFault::None;
}

void CredcacheScene::apply(const Event& event) {
    switch (event.step<CredStep>()) {
        case Queued: line_.queue(event); break;
        case Locked: line_.take(event); break;
        case Unlocked: line_.release(); break;
        case Inserted:
            nextSerial_ = event.extra + 1;
            entries_.push_back({.serial = event.extra,
                                .uid = static_cast<int>(event.value),
                                .word = {static_cast<std::uint64_t>(idleCount(protocol_) + 1)}});
            break;
        case GraceBegan:
            for (Thread& each : threads_) each.awaited = each.reading;
            break;
        default: break;
    }
    if (const Entry* subject = entry(event.extra))
        applyToEntry(event, entries_[static_cast<std::size_t>(subject - entries_.data())]);
    applyToThread(event, threads_.at(event.thread));
    if (event.is(Freed)) forgetOldFrees();
}

void CredcacheScene::applyToEntry(const Event& event, Entry& subject) {
    const auto step = event.step<CredStep>();
    if (changesCount(step)) subject.word = wordOf(event).after(changeBy(step));
    if (faultOf(event) != CredFault::None && subject.fault == CredFault::None) {
        subject.fault = faultOf(event);
        ++faults_;
    }
    switch (step) {
        case Dropped: subject.doomed |= subject.word.count() == 0 && !subject.chained; break;
        case Unchained:
            subject.chained = false;
            subject.doomed = protocol_ == CredProtocol::Ordered;
            break;
        case Cleared:
        case Restored: subject.hashed = step == Restored; break;
        case Destroyed: subject.life = std::max(subject.life, CredLife::Dying); break;
        case Freed: subject.life = CredLife::Freed; break;
        default: break;
    }
}

void CredcacheScene::applyToThread(const Event& event, Thread& self) {
    const auto step = event.step<CredStep>();
    const Entry* subject = entry(event.extra);
    self.latest = event;
    if (event.extra != 0) self.pointer = event.extra;
    if (subject != nullptr) self.uid = subject->uid;

    bool finished = false;
    switch (step) {
        case Searched:
        case Left:
            self.reading = step == Searched;
            self.awaited = false;
            self.pointer = event.extra;
            self.uid = static_cast<int>(event.value);
            self.task = self.reading ? Task::LookUp : Task::Use;
            if (!self.reading && event.extra == 0) self.task = Task::Create;
            break;
        case Incremented:
        case Pinned:
        case Inserted: self.references.push_back(event.extra); break;
        case Used: self.task = Task::Use; break;
        case BackedOut:
        case Dropped: {
            const auto own = std::ranges::find(self.references, event.extra);
            if (own != self.references.end()) self.references.erase(own);
            finished = wordOf(event).count() != 1;
            break;
        }
        case ZeroTested: finished = event.value != 0; break;
        case SawCount:
            finished = wordOf(event).count() != idleCount(protocol_) && protocol_ != CredProtocol::Ordered;
            break;
        case Restored:
        case Destroyed:
        case Freed: finished = true; break;
        case GraceBegan: self.task = Task::AwaitReaders; break;
        default: break;
    }

    if (event.thread == collector()) {
        if (subject != nullptr) self.task = Task::Prune;
    } else if (!self.reading && (step == PutTested || step == NeedsLock || step == Dropped)) {
        self.task = Task::Put;
    }
    if (finished && !self.reading) {
        self.task = Task::None;
        self.pointer = 0;
    }
}

void CredcacheScene::forgetOldFrees() {
    constexpr int kRemembered = 2;
    auto spare = std::ranges::count(entries_, CredLife::Freed, &Entry::life) - kRemembered;
    const std::int64_t justFreed = thread(collector()).latest.extra;
    std::erase_if(entries_, [&](const Entry& each) {
        return each.life == CredLife::Freed && each.serial != justFreed && !inUse(each.serial) && spare-- > 0;
    });
}

Lane CredcacheScene::lane(int index) const {
    const Thread& self = thread(index);
    if (index == line_.holder()) return {Lane::Activity::Holding};
    if (self.latest.is(Queued) || self.latest.is(Deferred)) return {Lane::Activity::Waiting};
    if (self.reading) return {Lane::Activity::Reading};
    return {self.task == Task::AwaitReaders ? Lane::Activity::Sleeping : Lane::Activity::Idle};
}

bool CredcacheScene::routine(const Event& event) const {
    return faultOf(event) == CredFault::None && !event.is(Used) && !event.is(Unchained) && !event.is(Freed);
}

// Only orders that are certain block an event. What a thread merely read is at worst loose.
Fit CredcacheScene::fit(const Event& event, std::span<const Event> upcoming) const {
    if (event.is(Locked)) return line_.admits(event) ? Fit::Exact : Fit::Blocked;
    if (event.is(Inserted)) return event.extra == nextSerial_ ? Fit::Exact : Fit::Blocked;
    if (event.extra >= nextSerial_) return Fit::Blocked;
    if (event.is(Searched) && event.extra == 0) {
        const auto cached = [&event](const Entry& each) { return each.chained && each.uid == event.value; };
        return std::ranges::any_of(entries_, cached) ? Fit::Loose : Fit::Exact;
    }
    const Entry* subject = entry(event.extra);
    return subject == nullptr ? Fit::Exact : fitEntry(event, *subject, upcoming);
}

Fit CredcacheScene::fitEntry(const Event& event, const Entry& subject,
                             std::span<const Event> upcoming) const {
    const auto step = event.step<CredStep>();
    const auto exactIf = [](bool agrees) { return agrees ? Fit::Exact : Fit::Loose; };
    if (changesCount(step)) {
        const auto readsItFirst = [&event](const Event& next) {
            return readsCount(next.step<CredStep>()) && next.extra == event.extra &&
                   next.value == event.value;
        };
        if (wordOf(event) != subject.word || std::ranges::any_of(upcoming, readsItFirst)) return Fit::Blocked;
    }
    if (readsCount(step))
        return wordOf(event).laterThan(subject.word) ? Fit::Blocked : exactIf(wordOf(event) == subject.word);
    if (step == Freed) return subject.life == CredLife::Dying ? fitFree(event, upcoming) : Fit::Blocked;
    if (step == Searched) return exactIf(subject.chained);
    if (testsHashed(step) && subject.hashed != (event.value != 0)) return Fit::Loose;
    if (faultOf(event) == CredFault::UseAfterFree) return exactIf(subject.life == CredLife::Freed);
    if (faultOf(event) == CredFault::DoubleDestroy) return exactIf(subject.life == CredLife::Dying);
    return Fit::Exact;
}

// A free follows every read section that found the credential. One that is not yet placed has clock readings
// from before the free's, so earlier events go first. A use after free has one too, but must follow.
Fit CredcacheScene::fitFree(const Event& event, std::span<const Event> upcoming) const {
    const auto readsIt = [&event](const Thread& each) { return each.reading && each.pointer == event.extra; };
    if (std::ranges::any_of(threads_, readsIt)) return Fit::Blocked;
    const auto isEarlier = [&event](const Event& next) { return next.time < event.time; };
    const auto usesFreed = [](const Event& next) { return faultOf(next) == CredFault::UseAfterFree; };
    const bool othersFirst =
        std::ranges::any_of(upcoming, isEarlier) && std::ranges::none_of(upcoming, usesFreed);
    return othersFirst ? Fit::Loose : Fit::Exact;
}

} // namespace lockstep::threads
