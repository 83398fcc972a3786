#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "threads/labs/compaction/zone.h"

namespace lockstep::threads {

// One thread's direct compaction. The migration scanner climbs from the bottom of the zone and isolates
// pages that are in use; the free scanner comes down from the top and isolates places to move them to.
// The variants differ only in checkLock() and in whether the free scanner ever lets go.
template <Probe P>
class Compactor {
    using enum CompactionStep;
    using enum CompactionKind;

public:
    Compactor(Zone& zone, Ticks perPage, P& probe)
        : zone_(zone), shape_(zone.shape), perPage_(perPage), probe_(probe) {}

    // Returns a block that is now the caller's. If it returns kNoPage, failure() says why.
    int allocateHugePage() {
        failure_.reset();
        int block = takeFreeBlock();
        int migrateBlock = 0;
        int freeBlock = shape_.blocks - 1;
        while (block == kNoPage && !failure_) {
            bool goOn = isolateMovable(migrateBlock);
            while (goOn && targets_.size() < sources_.size() && freeBlock > migrateBlock)
                goOn = isolateFree(freeBlock--);
            if (goOn) migrate();
            if (++migrateBlock > freeBlock && !failure_) failure_ = Cause::ScannersMet;

            putBack();
            if (goOn || !targets_.empty()) block = takeFreeBlock();
        }
        if (needResched()) sliceUsed_ = 0; // the return to user mode is a reschedule point
        return block;
    }

    [[nodiscard]] Cause failure() const { return *failure_; }
    [[nodiscard]] bool holdsNothing() const {
        return held_ == nullptr && sources_.empty() && targets_.empty() && filled_.empty() &&
               vacated_.empty();
    }

private:
    // compact_checklock_irqsave() and its kin. If it returns true the lock is held, and the scan may go on.
    bool checkLock(Zone::Lock& lock) {
        if (probe_.interrupted()) return abort(lock, Cause::Interrupted);
        if ((shape_.kind == Abort || shape_.kind == Sync) && (needResched() || lock.contended())) {
            const Cause cause = needResched() ? Cause::Resched : Cause::Contended;
            if (shape_.kind == Abort) return abort(lock, cause);
            if (held_ != nullptr) unlock(Unlocked, cause);
            condResched();
        }
        if (held_ != nullptr) return true;

        if (shape_.kind == FinishBlock && !failure_) {
            if (lock.tryLock(ZoneSite::Scan, probe_)) {
                held_ = &lock;
                return true;
            }
            failure_ = Cause::Contended; // but only once this block is done
            probe_.step(TrylockFailed, {.other = lock.id()});
        }
        take(lock); // the 2012 "trylock" spins here too, if the holder had nobody behind it
        return true;
    }

    bool isolateMovable(int block) {
        if (shape_.kind != FinishBlock) take(zone_.lruLock);
        for (int index = 0; index < shape_.blockPages; ++index) {
            if (index > 0 && index % shape_.unlockPages == 0) letOthersIn();
            if (!checkLock(zone_.lruLock)) return false;
            examine(block * shape_.blockPages + index, zone_.lru, sources_);
        }
        unlock(Unlocked, Cause::BlockDone);
        return true;
    }

    bool isolateFree(int block) {
        if (!checkLock(zone_.zoneLock)) return false;
        for (int index = 0; index < shape_.blockPages; ++index) {
            if (shape_.kind == FinishBlock && index > 0 && index % shape_.unlockPages == 0) {
                letOthersIn();
                if (!checkLock(zone_.zoneLock)) return false;
            }
            examine((block + 1) * shape_.blockPages - 1 - index, zone_.free, targets_);
        }
        unlock(Unlocked, Cause::BlockDone);
        return true;
    }

    void examine(int page, PageSet& list, std::vector<int>& isolated) {
        probe_.work(perPage_);
        ++sliceUsed_;
        if (list.erase(page)) isolated.push_back(page);
        lastPage_ = page;
        if (++unreported_ * kReportsPerBlock >= shape_.blockPages) reportScan();
    }

    // Needs no lock: isolated pages are ours alone.
    void migrate() {
        const auto count = static_cast<std::ptrdiff_t>(std::min(sources_.size(), targets_.size()));
        if (count == 0) return;
        vacated_.assign(sources_.begin(), sources_.begin() + count);
        filled_.assign(targets_.begin(), targets_.begin() + count);
        sources_.erase(sources_.begin(), sources_.begin() + count);
        targets_.erase(targets_.begin(), targets_.begin() + count);
        for (std::size_t at = 0; at < filled_.size(); ++at)
            zone_.contentsOf(filled_[at]) = std::exchange(zone_.contentsOf(vacated_[at]), 0);
        probe_.work(perPage_ * static_cast<Ticks>(count));
        sliceUsed_ += count;
        probe_.step(Copied, {.value = count});
    }

    // Moved or not, every page that is in use goes back on the LRU list.
    void putBack() {
        if (filled_.empty() && sources_.empty()) return;
        const Detail detail{.value = std::ssize(filled_), .extra = std::ssize(sources_)};
        spinFor(zone_.lruLock, ZoneSite::PutBack, probe_);
        pour(filled_, zone_.lru);
        pour(sources_, zone_.lru);
        zone_.lruLock.unlock(probe_);
        probe_.quickStep(Relinked, detail);
    }

    // Frees the pages that were moved out of, and looks for a whole free block. Spare destinations are
    // kept for the next block, unless the run ends here.
    int takeFreeBlock() {
        spinFor(zone_.zoneLock, ZoneSite::PutBack, probe_);
        std::int64_t freed = pour(vacated_, zone_.free);
        if (failure_) freed += pour(targets_, zone_.free);
        const int block = zone_.free.takeWholeBlock();
        if (block != kNoPage) freed += pour(targets_, zone_.free);
        zone_.zoneLock.unlock(probe_);

        if (block == kNoPage) {
            probe_.quickStep(NoBlock, {.value = failure_ ? 1 : 0, .extra = freed});
        } else {
            probe_.quickStep(GotHugePage, {.value = block, .extra = freed});
        }
        return block;
    }

    static std::int64_t pour(std::vector<int>& pages, PageSet& list) {
        const std::int64_t count = std::ssize(pages);
        for (const int page : pages) list.insert(page);
        pages.clear();
        return count;
    }

    void take(Zone::Lock& lock) {
        spinFor(lock, ZoneSite::Scan, probe_);
        held_ = &lock;
    }

    void unlock(CompactionStep step, Cause cause) {
        reportScan();
        Zone::Lock& lock = *std::exchange(held_, nullptr);
        lock.unlock(probe_);
        probe_.quickStep(step, {.value = static_cast<int>(cause), .other = lock.id()});
    }

    void letOthersIn() {
        unlock(Unlocked, Cause::Interval);
        if (shape_.kind != Abort) condResched();
    }

    bool abort(const Zone::Lock& lock, Cause cause) {
        failure_ = cause;
        if (held_ != nullptr) {
            unlock(Aborted, cause);
        } else {
            probe_.step(Aborted, {.value = static_cast<int>(cause), .other = lock.id()});
        }
        return false;
    }

    // Modelled: the flag goes up after a budget of pages, and rescheduling only starts a new budget.
    [[nodiscard]] bool needResched() const {
        return shape_.slicePages != 0 && sliceUsed_ >= shape_.slicePages;
    }

    void condResched() {
        if (!needResched()) return;
        sliceUsed_ = 0;
        probe_.step(Rescheduled);
    }

    void reportScan() {
        if (unreported_ == 0) return;
        const bool movable = held_ == &zone_.lruLock;
        probe_.quickStep(movable ? ScannedMovable : ScannedFree,
                         {.value = lastPage_,
                          .extra = std::ssize(movable ? sources_ : targets_),
                          .other = std::exchange(unreported_, 0)});
    }

    static constexpr int kReportsPerBlock = 8; // an event for each of 512 pages would crowd out all others

    Zone& zone_;
    const ZoneShape shape_;
    const Ticks perPage_;
    P& probe_;

    Zone::Lock* held_ = nullptr; // by a scanner
    std::vector<int> sources_;   // isolated from the LRU list, lowest first
    std::vector<int> targets_;   // isolated from the free list, highest first
    std::vector<int> vacated_;
    std::vector<int> filled_;
    std::optional<Cause> failure_; // set once the run is bound to end
    std::int64_t sliceUsed_ = 0;
    int lastPage_ = 0;
    int unreported_ = 0;
};

} // namespace lockstep::threads
