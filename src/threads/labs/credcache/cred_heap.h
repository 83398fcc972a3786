#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "threads/labs/credcache/cred.h"
#include "threads/labs/credcache/cred_step.h"

namespace lockstep::threads {

// Where credentials come from and go to, built so that misusing one is counted and does no harm. A freed
// credential is poisoned, and is not reused while any thread could still have a pointer to it.
class CredHeap {
public:
    // For each lookup thread, a number of finished lookups.
    using Marks = std::vector<std::uint64_t>;

    explicit CredHeap(int users);

    // ---- For any thread

    Cred& allocate(int uid, int count);
    CredFault callRcu(Cred& cred);

    CredFault touch(Cred& cred) {
        return cred.uid.load() == Cred::kPoison ? report(cred, CredFault::UseAfterFree) : CredFault::None;
    }

    // One race can trip several checks, so only a credential's first fault is counted.
    CredFault report(Cred& cred, CredFault fault);
    [[nodiscard]] std::uint64_t faults(CredFault kind) const;
    [[nodiscard]] std::uint64_t faults() const;

    // ---- For the collector

    // It may evict only while there is memory left for every user's next credential.
    [[nodiscard]] bool mayEvict() const { return evicted_ < kSpares; }
    void noteEviction() { ++evicted_; }

    std::vector<Cred*> takeCallbacks();
    static void poison(Cred& cred);
    void quarantine(std::vector<Cred*> creds, Marks until);
    void recycle(const Marks& reached);

    // ---- While every thread is paused

    [[nodiscard]] std::span<Cred> all() { return creds_; }
    [[nodiscard]] std::span<const Cred> all() const { return creds_; }
    [[nodiscard]] std::int64_t nextSerial() const { return nextSerial_; }

private:
    static constexpr std::size_t kSpares = 512;

    struct Quarantined {
        std::vector<Cred*> creds;
        Marks until;
    };

    std::vector<Cred> creds_;
    std::array<std::atomic<std::uint64_t>, static_cast<std::size_t>(CredFault::Leak) + 1> faults_{};

    std::mutex mutex_;
    std::vector<Cred*> free_;
    std::vector<Cred*> callbacks_;
    std::int64_t nextSerial_ = 1;

    std::deque<Quarantined> quarantine_;
    std::size_t evicted_ = 0; // and not yet recycled
};

} // namespace lockstep::threads
