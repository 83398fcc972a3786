#include "threads/labs/credcache/cred_heap.h"

#include <algorithm>
#include <utility>

namespace lockstep::threads {

CredHeap::CredHeap(int users) : creds_(static_cast<std::size_t>(users) + kSpares) {
    for (Cred& cred : creds_) free_.push_back(&cred);
}

Cred& CredHeap::allocate(int uid, int count) {
    const std::scoped_lock lock(mutex_);
    Cred& cred = *free_.back();
    free_.pop_back();
    cred.serial = nextSerial_++;
    cred.countBits.store(static_cast<std::uint64_t>(count));
    cred.faulted.store(false);
    cred.life.store(CredLife::Live);
    cred.hashed.store(true);
    cred.uid.store(uid);
    return cred;
}

CredFault CredHeap::callRcu(Cred& cred) {
    CredLife life = CredLife::Live;
    if (!cred.life.compare_exchange_strong(life, CredLife::Dying))
        return report(cred, life == CredLife::Dying ? CredFault::DoubleDestroy : CredFault::UseAfterFree);
    const std::scoped_lock lock(mutex_);
    callbacks_.push_back(&cred);
    return CredFault::None;
}

CredFault CredHeap::report(Cred& cred, CredFault fault) {
    if (!cred.faulted.exchange(true)) ++faults_.at(static_cast<std::size_t>(fault));
    return fault;
}

std::uint64_t CredHeap::faults(CredFault kind) const {
    return faults_.at(static_cast<std::size_t>(kind)).load();
}

std::uint64_t CredHeap::faults() const {
    std::uint64_t total = 0;
    for (const auto& count : faults_) total += count.load();
    return total;
}

std::vector<Cred*> CredHeap::takeCallbacks() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(callbacks_, {});
}

void CredHeap::poison(Cred& cred) {
    cred.life.store(CredLife::Freed);
    cred.uid.store(Cred::kPoison);
}

void CredHeap::quarantine(std::vector<Cred*> creds, Marks until) {
    quarantine_.push_back({std::move(creds), std::move(until)});
}

void CredHeap::recycle(const Marks& reached) {
    const std::scoped_lock lock(mutex_);
    while (!quarantine_.empty() &&
           std::ranges::equal(reached, quarantine_.front().until, std::greater_equal{})) {
        const std::vector<Cred*>& creds = quarantine_.front().creds;
        free_.insert(free_.end(), creds.begin(), creds.end());
        evicted_ -= creds.size();
        quarantine_.pop_front();
    }
}

} // namespace lockstep::threads
