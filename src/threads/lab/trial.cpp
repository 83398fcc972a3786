#include "threads/lab/trial.h"

#include <algorithm>
#include <thread>

namespace lockstep::threads {
namespace {

void sleepUnlessCancelled(double seconds, const std::atomic<bool>& cancelled) {
    using Steady = std::chrono::steady_clock;
    const auto end =
        Steady::now() + std::chrono::duration_cast<Steady::duration>(std::chrono::duration<double>(seconds));
    while (!cancelled.load() && Steady::now() < end)
        std::this_thread::sleep_until(std::min(end, Steady::now() + TimedRun::kSampleEvery));
}

} // namespace

std::optional<Trial> Trial::run(const Config& config, const Host& host, const Terms& terms,
                                const std::atomic<bool>& cancelled) {
    // With no probe, threads only report as they end, so the warm-up has to be a run of its own.
    const bool silent = terms.run.probe == ProbeKind::None;
    if (silent && terms.warmUp > 0) TimedRun(config, host, terms.run).runFor(terms.warmUp, &cancelled);

    TimedRun timed(config, host, terms.run);
    const bool windowed = !silent && terms.warmUp > 0;
    if (windowed) sleepUnlessCancelled(terms.warmUp, cancelled);
    const Tally warm = windowed ? timed.tally() : Tally{};
    timed.watchFor(terms.seconds, &cancelled);
    // Before the stop, at which a stalled queue drains in a burst.
    Trial trial{.tally = timed.tally(), .warnings = timed.warnings()};
    timed.stop();
    if (cancelled.load()) return std::nullopt;
    for (const InvariantResult& each : timed.invariants()) {
        if (!each.held) throw BrokenInvariant(each.complaint());
    }
    trial.tally = windowed ? trial.tally.since(warm) : timed.tally();
    for (std::size_t bucket = 0; bucket < Histogram::kBuckets; ++bucket)
        trial.tally.lockWaits.counts[bucket] -= warm.lockWaits.counts[bucket];
    trial.metrics = timed.metrics(trial.tally);
    return trial;
}

void addNew(std::vector<std::string>& texts, const std::vector<std::string>& more) {
    for (const std::string& text : more) {
        if (std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
    }
}

} // namespace lockstep::threads
