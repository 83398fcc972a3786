#include <chrono>
#include <thread>

#include "paired.h"
#include "process.h"
#include "threads/labs/labs.h"

namespace lockstep::bench {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr const char* kFirstFrame = "first frame";
constexpr int kSamples = 5;

double firstFrame(const Options& options) {
    std::vector<double> samples;
    for (int sample = 0; sample < kSamples; ++sample) {
        const auto start = std::chrono::steady_clock::now();
        const Process window({options.program, "--verbose"});
        window.awaitLine(kFirstFrame);
        samples.push_back(Seconds(std::chrono::steady_clock::now() - start).count());
    }
    return median(samples);
}

// At full speed the workers are the experiment, so their time is not the window's.
double percentOfACore(const Options& options, const std::string& page, const std::string& mode) {
    constexpr Seconds kSample{3};
    const Process window({options.program, "--verbose", "--page", page, "--mode", mode});
    window.awaitLine(kFirstFrame);
    std::this_thread::sleep_for(Seconds(1));
    std::vector<double> samples;
    for (int sample = 0; sample < kSamples; ++sample) {
        const double before = window.cpuSeconds(mode != "full");
        std::this_thread::sleep_for(kSample);
        samples.push_back(100 * (window.cpuSeconds(mode != "full") - before) / kSample.count());
    }
    return median(samples);
}

double peakMemory(const Options& options, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {options.program, "--verbose"});
    const Process window(arguments);
    window.awaitLine(kFirstFrame);
    std::this_thread::sleep_for(Seconds(options.soakSeconds));
    return window.peakMegabytes();
}

} // namespace

void benchWindow(Report& report) {
    const Options& options = report.options();
    report.ceiling("window: first frame", 1, "s", [&] { return firstFrame(options); });
    for (const threads::Lab& lab : threads::allLabs()) {
        report.ceiling("window: slow motion, " + lab.name, 15, "% of a core",
                       [&] { return percentOfACore(options, lab.name, "slow"); });
        report.ceiling("window: full speed, " + lab.name, 5, "% of a core",
                       [&] { return percentOfACore(options, lab.name, "full"); });
    }
    report.ceiling("window: idle", 0.1, "% of a core",
                   [&] { return percentOfACore(options, "spinlock", "step"); });
    report.ceiling("memory: slow motion", 200, "MB", [&] { return peakMemory(options, {}); });
    // The worst case: a held reader fills the pool of versions, and the plots' history fills too.
    report.ceiling("memory: full speed, stalled RCU", 200, "MB", [&] {
        return peakMemory(
            options, {"--page=rcu", "--mode=full", "--set=hold_reader=1", "--set=updates_per_second=20000"});
    });
}

} // namespace lockstep::bench
