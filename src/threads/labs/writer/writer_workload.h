#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <vector>

#include "threads/lab/config.h"
#include "threads/lab/workload.h"
#include "threads/labs/writer/write_queue.h"
#include "threads/labs/writer/writer_step.h"

namespace lockstep::threads {

enum class WriterInvariant : std::uint8_t {
    ExactlyOnce,
    BatchSorted,
    WithinDepth,
    NoLostWakeup,
    YieldsInTime,
    WatchdogSilent,
};

WriterShape writerShape(const Config& config);

// Encryptors on CPUs of their own, and the writer, the audio task and the hogs on one modelled CPU.
class WriterWorkload final : public Workload {
public:
    // The checks hold the writer to the config's promise. Tests give it other reschedule points than that.
    WriterWorkload(const Config& config, int reschedEvery);

    [[nodiscard]] int helpers() const override { return shape_.rules.tasks(); }
    [[nodiscard]] std::vector<LockClass> lockClasses() const override;
    [[nodiscard]] std::string_view whenCrowded() const override;
    std::uint64_t run(Seat& seat) override;
    void addMetrics(const Tally& tally, Metrics& metrics) const override;
    [[nodiscard]] std::vector<std::string> warnings() const override;
    void audit(const Tally& tally) override;
    [[nodiscard]] std::unique_ptr<Scene> scene(std::span<const Event> latest) const override;

    // Tests damage these, to show that the checks can fail.
    [[nodiscard]] WriteQueue& queue() { return queue_; }
    [[nodiscard]] std::deque<Write>& batch() { return batch_; }

private:
    std::uint64_t encrypt(auto& probe);
    void write(auto& probe);
    void submit(Ticks duration, auto& probe);
    void runUserTask(int task, auto& probe);
    bool awaitCpu(int task, auto& probe);
    int tick(Ticks duration, auto& probe);
    void switchTo(int next, WriterStep step, std::uint32_t turn, auto& probe);
    WaitWord& turnOf(int task) { return turns_.at(static_cast<std::size_t>(task)); }

    const WriterShape shape_;
    const int reschedEvery_;
    const std::int64_t encryptNs_;
    const std::int64_t tickNs_;
    const bool sequential_;

    WriteQueue queue_;
    std::atomic<std::uint64_t> ledger_{0}; // a hash of each write that was issued, less those submitted

    // These belong to whichever task is current.
    ModelCpu cpu_;
    std::array<WaitWord, ModelCpu::kMostTasks> turns_{}; // 1 for that task
    Count clock_;
    Count longestHold_;
    Count watchdogPeak_;
    std::atomic<bool> lockedUp_{false};

    // The writer's own.
    std::deque<Write> batch_;
    int lastSector_ = 0;
    int sincePoint_ = 0;
    int sinceFlag_ = 0;
};

} // namespace lockstep::threads
