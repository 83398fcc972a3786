#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "threads/lab/lock_line.h"
#include "threads/labs/rstat/cpu_stats.h"
#include "threads/labs/rstat/rstat_step.h"
#include "threads/recording/scene.h"

namespace lockstep::threads {

// Each CPU's pending updates, the cgroups' totals, and what each reclaimer makes of its wake-up.
class RstatScene final : public Scene {
public:
    enum class Phase : std::uint8_t { Asleep, Woken, Asking, Awaiting, Reading };

    struct Thread {
        Phase phase = Phase::Asleep;
        std::optional<FlushOutcome> outcome = {}; // of its latest request
        std::int64_t folded = 0;                  // by that request
        std::int64_t missed = 0;
    };

    struct Start {
        std::vector<CpuStats> cpus = {};
        cgroup::Counts totals{};
        std::vector<Thread> threads = {};
        std::uint32_t serving = 0;
        std::uint32_t sequence = 0;
    };

    // What the reclaimers have done since they were last woken.
    struct Round {
        int flushes = 0;
        int visits = 0;
        int emptyVisits = 0;
        std::int64_t missed = 0;
    };

    RstatScene(const RstatShape& shape, Start start)
        : shape_(shape), state_(std::move(start)), line_(state_.serving) {}

    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<RstatScene>(*this);
    }
    void apply(const Event& event) override;
    [[nodiscard]] std::string narrate(const Event& event) const override;
    [[nodiscard]] std::string whyWaiting(int index) const override;
    [[nodiscard]] int threads() const override { return shape_.periodic() + 1; }
    [[nodiscard]] std::string label(int index) const override;
    [[nodiscard]] Lane lane(int index) const override;
    [[nodiscard]] bool routine(const Event& event) const override;
    void annotate(Trace& trace) const override;
    [[nodiscard]] Fit fit(const Event& event, std::span<const Event> upcoming) const override;
    [[nodiscard]] std::int64_t watched() const override { return total(cgroup::kRoot); }
    [[nodiscard]] std::optional<std::int64_t> sighting(const Event& event) const override;

    [[nodiscard]] const RstatShape& shape() const { return shape_; }
    [[nodiscard]] const Thread& thread(int index) const {
        return state_.threads.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] const CpuStats& cpu(int index) const {
        return state_.cpus.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] std::int64_t total(std::size_t index) const { return state_.totals.at(index); }
    [[nodiscard]] std::int64_t pendingOn(int cpuIndex) const;
    [[nodiscard]] cgroup::Counts pending() const; // in each subtree, over all CPUs
    [[nodiscard]] const LockLine& line() const { return line_; }
    [[nodiscard]] int announced() const { return announced_; } // the flusher that the flag names, if any
    [[nodiscard]] int visited() const { return visited_; }     // CPUs that the flush under way has passed
    [[nodiscard]] const Round& round() const { return round_; }
    [[nodiscard]] std::string status(int index) const; // a word or two for its token

private:
    void fold(const Event& event);
    [[nodiscard]] bool admits(const Event& event, std::span<const Event> upcoming) const;

    RstatShape shape_;
    Start state_;
    LockLine line_;
    Round round_;
    int announced_ = kNobody;
    int visited_ = 0;
};

} // namespace lockstep::threads
