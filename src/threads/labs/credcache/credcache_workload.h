#pragma once

#include <atomic>
#include <vector>

#include "threads/lab/config.h"
#include "threads/lab/workload.h"
#include "threads/labs/credcache/cred_cache.h"

namespace lockstep::threads {

enum class CredInvariant : std::uint8_t {
    SoundHasNoFault,
    RightUser,
    CountsMatch,
    ChainsWhole,
    GraceRespected
};

CredProtocol protocolOf(const Config& config);

// Threads that open files as random users, and the collector G, which prunes idle credentials and runs the
// RCU callbacks. A file keeps its credential until the thread has opened `open_files` more.
class CredcacheWorkload final : public Workload {
public:
    explicit CredcacheWorkload(const Config& config);

    // For tests, which pass one protocol off as another.
    CredcacheWorkload(const Config& config, CredProtocol protocol);
    [[nodiscard]] CredCache& cache() { return cache_; }

    [[nodiscard]] int helpers() const override { return 1; }
    [[nodiscard]] std::vector<LockClass> lockClasses() const override;
    [[nodiscard]] std::string_view whenCrowded() const override;
    std::uint64_t run(Seat& seat) override;
    [[nodiscard]] std::vector<std::string> warnings() const override;
    void addMetrics(const Tally& tally, Metrics& metrics) const override;
    [[nodiscard]] bool wantsSamples() const override { return true; }
    void sample() override;
    void audit(const Tally& /*tally*/) override { sample(); }
    [[nodiscard]] std::unique_ptr<Scene> scene(std::span<const Event> latest) const override;
    [[nodiscard]] bool worthWatching(const Recording& capture) const override;

private:
    struct alignas(kCacheLine) Client {
        std::vector<Cred*> files;               // a ring, with nulls for free places
        std::atomic<std::uint64_t> finished{0}; // lookups
    };

    std::uint64_t openFiles(auto probe);
    void collect(auto probe);

    // Both return whether they found anything to do.
    bool prune(auto& probe);
    bool reclaim(auto& probe, Ticks period);

    [[nodiscard]] CredHeap::Marks finishedPlus(std::uint64_t more) const;

    const bool claimsSound_;
    const int users_;
    const std::size_t openFiles_;
    const std::int64_t workNs_;
    const std::int64_t pruneRate_;
    const std::int64_t pruneBatch_;
    std::vector<Client> clients_;
    CredCache cache_;

    int hand_ = 0; // the last bucket that the collector looked at
};

} // namespace lockstep::threads
