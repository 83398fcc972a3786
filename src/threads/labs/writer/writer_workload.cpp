#include "threads/labs/writer/writer_workload.h"

#include <fmt/format.h>

#include <random>

#include "threads/labs/writer/writer_scene.h"
#include "threads/runtime/probes.h"

namespace lockstep::threads {
namespace {

using enum WriterStep;
using enum WriterInvariant;

enum class Counted : std::uint8_t { Elapsed, Submissions, Latency, Deadlines, Missed, Lockups };

constexpr std::uint32_t kSectors = 1000; // few enough to read on screen

// Not linear, so that one write lost and another submitted twice cannot cancel out.
std::uint64_t hashOf(const Write& write) {
    const std::uint64_t spread = (write.serial + std::uint64_t{1}) * 0x9e3779b97f4a7c15;
    return spread ^ spread >> 29;
}

} // namespace

WriterShape writerShape(const Config& config) {
    return {.encryptors = config.threads(),
            .depth = static_cast<int>(config["depth"]),
            .reschedEvery = config.variant() == "no-resched" ? 0 : static_cast<int>(config["resched_every"]),
            .rules = {.hogs = static_cast<int>(config["hogs"]),
                      .highPriority = config.variant() == "high-priority",
                      .slice = config["slice_ticks"],
                      .watchdog = config["watchdog_ticks"],
                      .audioPeriod = config["audio_period_ticks"],
                      .audioTicks = config["audio_ticks"]}};
}

WriterWorkload::WriterWorkload(const Config& config, int reschedEvery)
    : shape_(writerShape(config)),
      reschedEvery_(reschedEvery),
      encryptNs_(config["encrypt_ns"]),
      tickNs_(config["tick_ns"]),
      sequential_(config["sectors"] == 1),
      queue_(shape_.depth),
      cpu_(shape_.rules) {
    turnOf(cpu_.current()).store(1);
}

std::uint64_t WriterWorkload::encrypt(auto& probe) {
    std::minstd_rand random(static_cast<unsigned>(probe.cpu()) * 7919 + 12345);
    const Ticks duration = probe.ticks(encryptNs_);
    std::uint64_t writes = 0;
    std::uint64_t ledger = 0;
    while (probe.running()) {
        const auto serial = queue_.begin(probe);
        if (!serial) continue;
        const Write issued{.sector = static_cast<int>((sequential_ ? *serial : random()) % kSectors),
                           .serial = *serial,
                           .issuedAt = static_cast<std::int64_t>(clock_.get())};
        ledger += hashOf(issued);
        probe.step(Began, {.value = issued.sector, .extra = issued.serial});
        probe.work(duration);

        const WriteQueue::Insertion done = queue_.insert(issued, probe);
        probe.progress(++writes);
        probe.step(Inserted, {.value = issued.sector, .extra = done.turn, .other = done.wokeWriter ? 1 : 0});
    }
    ledger_.fetch_add(ledger);
    return writes;
}

// dmcrypt_write(), one step at a time so that it can pause and stop in the middle of a batch.
void WriterWorkload::write(auto& probe) {
    const Ticks duration = probe.ticks(tickNs_);
    while (awaitCpu(ModelCpu::kWriter, probe)) {
        if (!batch_.empty()) {
            submit(duration, probe);
            if (reschedEvery_ == 0 || ++sincePoint_ < reschedEvery_) continue;
            sincePoint_ = 0;
            if (cpu_.needResched()) switchTo(cpu_.schedule(), Rescheduled, 0, probe); // cond_resched()
        } else if (const WriteQueue::Haul haul = queue_.take(probe); haul.writes.empty()) {
            switchTo(cpu_.sleep(), Slept, haul.turn, probe);
        } else {
            batch_.assign(haul.writes.begin(), haul.writes.end());
            lastSector_ = 0;
            require(std::ssize(batch_) <= shape_.depth, WithinDepth);
            probe.step(TookTree, {.value = std::ssize(batch_), .extra = haul.turn});
        }
    }
}

void WriterWorkload::submit(Ticks duration, auto& probe) {
    sinceFlag_ = cpu_.needResched() ? sinceFlag_ + 1 : 0;
    const int news = tick(duration, probe);
    const Write next = batch_.front();
    batch_.pop_front();
    ledger_.fetch_sub(hashOf(next), std::memory_order_relaxed);
    queue_.complete(probe);

    require(next.sector >= std::exchange(lastSector_, next.sector), BatchSorted);
    require(shape_.reschedEvery == 0 || sinceFlag_ <= shape_.reschedEvery, YieldsInTime);
    longestHold_.set(std::max(longestHold_.get(), static_cast<std::uint64_t>(cpu_.held())));
    probe.count(Counted::Submissions);
    probe.count(Counted::Latency, static_cast<std::uint64_t>(cpu_.now() - next.issuedAt));
    probe.step(Submitted, {.value = next.sector, .extra = news});
}

// User code can be preempted anywhere, so it loses the CPU as soon as the flag is up.
void WriterWorkload::runUserTask(int task, auto& probe) {
    const Ticks duration = probe.ticks(tickNs_);
    while (awaitCpu(task, probe)) {
        probe.step(Ran, {.extra = tick(duration, probe)});
        if (task == ModelCpu::kAudio && cpu_.audioLeft() == 0) {
            switchTo(cpu_.sleep(), Slept, 0, probe);
        } else if (cpu_.needResched()) {
            switchTo(cpu_.schedule(), Rescheduled, 0, probe);
        }
    }
}

// False once the thread should stop.
bool WriterWorkload::awaitCpu(int task, auto& probe) {
    while (probe.running()) {
        // Acquire: pairs with switchTo(), which hands over the model.
        if (turnOf(task).load(std::memory_order_acquire) != 0) return true;
        probe.restWhile(turnOf(task), 0);
    }
    return false;
}

int WriterWorkload::tick(Ticks duration, auto& probe) {
    probe.work(duration);
    const int news = cpu_.tick(queue_.wakeup.exchange(false, std::memory_order_relaxed));
    clock_.add();
    watchdogPeak_.set(std::max(watchdogPeak_.get(), static_cast<std::uint64_t>(cpu_.sinceSchedule())));
    lockedUp_.store(cpu_.lockedUp(), std::memory_order_relaxed);

    probe.count(Counted::Elapsed);
    if ((news & ModelCpu::AudioDue) != 0 && cpu_.now() > shape_.rules.audioPeriod)
        probe.count(Counted::Deadlines);
    if ((news & ModelCpu::Missed) != 0) probe.count(Counted::Missed);
    if ((news & ModelCpu::Lockup) != 0) {
        probe.count(Counted::Lockups);
        // The watchdog asks for the CPU within two of its checks. Points further apart can be too late.
        const std::int64_t latest = 2 * shape_.rules.checkEvery() + shape_.reschedEvery;
        require(shape_.reschedEvery == 0 || latest > shape_.rules.watchdog, WatchdogSilent);
    }
    return news;
}

void WriterWorkload::switchTo(int next, WriterStep step, std::uint32_t turn, auto& probe) {
    probe.note(step, {.extra = turn, .other = next});
    if (const int self = shape_.taskOf(probe.cpu()); next != self) {
        turnOf(self).store(0, std::memory_order_relaxed);
        turnOf(next).store(1, std::memory_order_release);
        probe.wakeOne(turnOf(next));
    }
    probe.endStep();
}

std::uint64_t WriterWorkload::run(Seat& seat) {
    return withProbe<WriterStep>(seat, [this](auto probe) -> std::uint64_t {
        const int task = shape_.taskOf(probe.cpu());
        if (task < 0) return this->encrypt(probe);
        task == ModelCpu::kWriter ? this->write(probe) : this->runUserTask(task, probe);
        return 0;
    });
}

std::vector<LockClass> WriterWorkload::lockClasses() const {
    return {{"write_thread_lock", {"kcryptd_crypt_write_io_submit", "dmcrypt_write"}}};
}

std::string_view WriterWorkload::whenCrowded() const {
    return "Encryptors that wait for a real CPU can let the tree run empty, and then the writer sleeps "
           "early.";
}

std::vector<std::string> WriterWorkload::warnings() const {
    if (!lockedUp_.load(std::memory_order_relaxed)) return {};
    return {fmt::format("Soft lockup on the modelled CPU: with {}, the writer has kept it for over {}.",
                        reschedEvery_ == 0 ? "no reschedule point" : "too few reschedule points",
                        plural(shape_.rules.watchdog, "tick"))};
}

void WriterWorkload::addMetrics(const Tally& tally, Metrics& metrics) const {
    const auto per = [&tally](Counted part, Counted whole) {
        return ratioOf(tally.count(part), tally.count(whole));
    };
    metrics["longest_hold_ticks"] = static_cast<double>(longestHold_.get());
    metrics["watchdog_peak_ticks"] = static_cast<double>(watchdogPeak_.get());
    metrics["write_latency_ticks"] = per(Counted::Latency, Counted::Submissions);
    metrics["missed_share"] = per(Counted::Missed, Counted::Deadlines);
    metrics["missed_deadlines"] = static_cast<double>(tally.count(Counted::Missed));
    metrics["soft_lockups"] = static_cast<double>(tally.count(Counted::Lockups));
    metrics["writer_share"] = per(Counted::Submissions, Counted::Elapsed);
}

void WriterWorkload::audit(const Tally& /*tally*/) {
    std::uint64_t inFlight = 0;
    for (const Write& each : queue_.tree) inFlight += hashOf(each);
    for (const Write& each : batch_) inFlight += hashOf(each);
    require(inFlight == ledger_.load(), ExactlyOnce);
    require(std::cmp_less_equal(queue_.tree.size() + batch_.size(), shape_.depth), WithinDepth);
    require(queue_.tree.empty() || cpu_.runnable(ModelCpu::kWriter) || queue_.wakeup.load(), NoLostWakeup);
}

std::unique_ptr<Scene> WriterWorkload::scene(std::span<const Event> /*latest*/) const {
    WriterScene::Queue start{.turn = queue_.turn(),
                             .begun = queue_.begun(),
                             .completed = queue_.completed(),
                             .wakeup = queue_.wakeup.load()};
    for (const Write& each : queue_.tree) start.tree.push_back({each.sector, each.serial});
    for (const Write& each : batch_) start.batch.push_back({each.sector, each.serial});
    return std::make_unique<WriterScene>(shape_, cpu_, std::move(start));
}

} // namespace lockstep::threads
