#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "threads/lab/config.h"
#include "threads/lab/workload.h"
#include "threads/labs/rstat/root_flusher.h"

namespace lockstep::threads {

enum class RstatInvariant : std::uint8_t {
    TotalsExact,
    TotalsBounded,
    OneFolder,
    RequestsAddUp,
    HerdIsFresh
};

// Reclaimers that are woken together, the updater that wakes them, and the periodic flusher.
class RstatWorkload final : public Workload {
public:
    explicit RstatWorkload(const Config& config);

    [[nodiscard]] int helpers() const override { return 2; }
    [[nodiscard]] std::vector<LockClass> lockClasses() const override;
    [[nodiscard]] std::string_view otherWaits() const override { return "Request latencies"; }
    [[nodiscard]] std::string_view whenCrowded() const override;
    std::uint64_t run(Seat& seat) override;
    void addMetrics(const Tally& tally, Metrics& metrics) const override;
    void audit(const Tally& tally) override;
    [[nodiscard]] std::unique_ptr<Scene> scene(std::span<const Event> latest) const override;
    [[nodiscard]] bool worthWatching(const Recording& capture) const override;

    // Tests damage these, to show that the checks can fail.
    [[nodiscard]] CgroupStats& stats() { return stats_; }
    [[nodiscard]] RootFlusher& flusher() { return flusher_; }

private:
    struct alignas(kCacheLine) Reclaimer {
        std::uint32_t wakeups = 0; // that it has answered
    };

    std::uint64_t reclaim(auto& probe);
    void update(auto& probe);
    void flushPeriodically(auto& probe);
    RootFlusher::Times timesFor(const auto& probe) const;

    const RstatShape shape_;
    const Values settings_;
    CgroupStats stats_;
    RootFlusher flusher_;
    std::vector<Reclaimer> reclaimers_;
    cgroup::Counts truth_{}; // the updater's own count for each subtree
    WaitWord wakeups_{0};
    std::atomic<int> awake_{0};
};

} // namespace lockstep::threads
