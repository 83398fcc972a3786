#include "threads/labs/counter/counter_workload.h"

#include <numeric>

namespace lockstep::threads {
namespace {

CounterKind kindOf(const std::string& variant) {
    if (variant == "locked") return CounterKind::Locked;
    if (variant == "atomic") return CounterKind::Atomic;
    return variant == "compare" ? CounterKind::Compare : CounterKind::ReadPositive;
}

} // namespace

CounterScene::Shape counterShape(const Config& config) {
    const CounterKind kind = kindOf(config.variant());
    if (!isPercpu(kind)) return {.kind = kind, .threads = config.threads(), .deltas = 0, .batch = 1};
    return {.kind = kind,
            .threads = config.threads(),
            .deltas = config.threads() + static_cast<int>(config["idle_cpus"]),
            .batch = static_cast<int>(config["batch"])};
}

CounterWorkload::CounterWorkload(const Config& config)
    : shape(counterShape(config)),
      initialCount(std::min(config["demand"], config["limit"])),
      writePages(config["write_pages"]),
      workNs(config["work_ns"]),
      limit_(config["limit"]),
      highestLimit_(config["limit"]),
      cheapRead_(initialCount),
      exactSum_(initialCount) {
    for (int thread = 0; thread < shape.threads; ++thread) {
        const auto partOf = [&](std::int64_t total) { return (total + thread) / shape.threads; };
        workers_.push_back({.share = partOf(config["demand"]), .held = partOf(initialCount)});
    }
}

std::vector<LockClass> CounterWorkload::lockClasses() const {
    if (shape.kind == CounterKind::Locked) return {{"counter.lock", {"counter_add", "counter_read"}}};
    return {{"percpu_counter.lock", {"percpu_counter_add_batch", "percpu_counter_sum"}}};
}

void CounterWorkload::adjust(std::string_view /*key*/, std::int64_t value) {
    highestLimit_.store(std::max(highestLimit_.load(), value));
    limit_.store(value);
}

// Searches for the highest limit that the check takes to be reached. An exact check puts it at the sum.
std::int64_t CounterWorkload::limitError(std::int64_t exact) {
    std::int64_t reached = exact - shape.driftBound() - 1;
    for (std::int64_t clear = exact + shape.driftBound() + 2; clear - reached > 1;) {
        const std::int64_t middle = std::midpoint(reached, clear);
        (reachedAtRest(middle) ? reached : clear) = middle;
    }
    return std::abs(reached - exact);
}

void CounterWorkload::sample() {
    const CounterScene::Reading now = reading();
    const std::int64_t exact = std::accumulate(now.deltas.begin(), now.deltas.end(), now.count);
    std::int64_t held = 0;
    for (const Worker& each : workers_) held += each.held;
    require(exact == held, CounterInvariant::SumIsExact);

    const auto small = [this](int delta) { return std::abs(delta) < shape.batch; };
    require(std::ranges::all_of(now.deltas, small) && std::abs(exact - now.count) <= shape.driftBound(),
            CounterInvariant::DriftBounded);

    // Checking and adding are two steps, so even an exact check lets each thread add one page too many.
    const std::int64_t perThread = shape.kind == CounterKind::ReadPositive ? shape.batch : 1;
    require(exact <= highestLimit_.load() - 1 + perThread * shape.threads,
            CounterInvariant::OvershootBounded);

    const std::int64_t error = limitError(exact);
    const std::scoped_lock lock(sampleMutex_);
    maxLimitError_ = std::max(maxLimitError_, error);
    cheapRead_ = now.count;
    exactSum_ = exact;
    maxDrift_ = std::max(maxDrift_, std::abs(exact - now.count));
}

void CounterWorkload::audit(const Tally& tally) {
    sample();
    require(shape.kind == CounterKind::Compare || tally.count(Counted::Sums) == 0,
            CounterInvariant::OnlyCompareSums);
}

void CounterWorkload::addMetrics(const Tally& tally, Metrics& metrics) const {
    const auto checks = static_cast<double>(tally.totalOperations() + tally.count(Counted::Refusals));
    // A sum is counted when it begins and its check when it ends, so an interval can hold a few more sums.
    metrics["sums_per_check"] =
        checks == 0 ? 0 : std::min(1.0, static_cast<double>(tally.count(Counted::Sums)) / checks);
    metrics["drift_bound"] = static_cast<double>(shape.driftBound());

    const std::scoped_lock lock(sampleMutex_);
    metrics["max_drift"] = static_cast<double>(maxDrift_);
    metrics["limit_error"] = static_cast<double>(maxLimitError_);
    metrics["cheap_read"] = static_cast<double>(cheapRead_);
    metrics["exact_sum"] = static_cast<double>(exactSum_);
}

std::string_view CounterWorkload::whenCrowded() const {
    if (shape.kind == CounterKind::Atomic) return Workload::whenCrowded();
    return "The counter's lock is a FIFO spinlock, which stalls whenever its next waiter is descheduled. "
           "That exaggerates its cost: in the kernel preemption is off.";
}

std::unique_ptr<Scene> CounterWorkload::scene(std::span<const Event> /*latest*/) const {
    return std::make_unique<CounterScene>(shape, reading());
}

} // namespace lockstep::threads
