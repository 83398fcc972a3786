#include <unistd.h>

#include <chrono>
#include <filesystem>

#include "base/text_file.h"
#include "paired.h"
#include "process.h"

namespace lockstep::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMegabyte = 1000000;

// From starting the program to its first line, which it prints once the whole report has been read.
double secondsToRead(const Options& options, const std::string& sample, std::size_t bytes) {
    const std::string piece = readFile(LOCKSTEP_ROOT "/tests/reports/samples/" + sample + ".txt", kMegabyte);
    std::string text;
    while (text.size() < bytes) text += piece;
    const fs::path path =
        fs::temp_directory_path() / ("lockstep-bench-" + std::to_string(::getpid()) + ".txt");
    saveAtomically(path, text);

    std::vector<double> samples(3);
    for (double& seconds : samples) {
        const auto start = std::chrono::steady_clock::now();
        const Process report({options.program, "report", path});
        report.awaitLine(" rows");
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    fs::remove(path);
    return median(samples);
}

} // namespace

void benchReports(Report& report) {
    for (const std::string sample : {"lock-stat", "perf-children", "perf-lock-stacks", "vmstat", "fio"}) {
        const auto seconds = [&](std::size_t megabytes) {
            return secondsToRead(report.options(), sample, megabytes * kMegabyte);
        };
        report.ceiling("report: 50 MB of " + sample, 2, "s", [&] { return seconds(50); });
        report.ceiling("report: 50 MB over 10 MB of " + sample, 7, "times",
                       [&] { return seconds(50) / seconds(10); });
    }
}

} // namespace lockstep::bench
