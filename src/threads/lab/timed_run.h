#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "threads/lab/run.h"
#include "threads/runtime/capture.h"

namespace lockstep::threads {

// Full speed: pinned threads that run free. Nothing here blocks but stop(), runFor() and watchFor().
class TimedRun : public Run {
public:
    struct Options {
        ProbeKind probe = ProbeKind::Stats;
        bool besideWindow = false; // keeps the window responsive when threads outnumber CPUs
        bool pinned = true;
    };

    // How often to call sample().
    static constexpr std::chrono::milliseconds kSampleEvery{50};
    static constexpr std::chrono::milliseconds kPollCaptureEvery{5};

    TimedRun(const Config& config, const Host& host, Options options,
             std::unique_ptr<Workload> workload = {});
    ~TimedRun() override { crew().stop(); } // before the capture goes

    // Asks for a consistent look at the workload, if it wants one and the probe allows it.
    void sample();

    // Needs the trace probe. Call pollCapture() every kPollCaptureEvery until it gives the recording.
    // `patience` bounds both the wait for slow threads and the retakes of a capture with nothing to show.
    void beginCapture(std::chrono::milliseconds patience = std::chrono::milliseconds(500));
    std::optional<Recording> pollCapture();

    // Samples until the time is up or `interrupted` is set, then stops. A traced run also makes one
    // capture, so that the order of its events is checked. Returns the warnings as they stood at the end.
    std::vector<std::string> runFor(double seconds, const std::atomic<bool>* interrupted = nullptr);
    void watchFor(double seconds, const std::atomic<bool>* interrupted); // the same, but the threads go on

    // For the whole run or for an interval of it.
    [[nodiscard]] Metrics metrics(const Tally& tally) const;
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    void take();

    Host host_;
    ProbeKind probe_;
    std::optional<Capture> capture_;
    std::chrono::milliseconds patience_{};
    std::chrono::steady_clock::time_point lastRetake_;
};

} // namespace lockstep::threads
