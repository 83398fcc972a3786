#include <algorithm>
#include <chrono>

#include "course/built_ins.h"
#include "paired.h"
#include "process.h"

namespace lockstep::bench {
namespace {

// From starting the program to its verdict, with every schedule regrouped and explained.
double secondsToVerdict(const Options& options, const std::string& name, const std::string& model) {
    std::vector<double> samples(5);
    for (double& sample : samples) {
        const auto start = std::chrono::steady_clock::now();
        const Process check({options.program, "check", name, "--model", model, "--json"});
        check.awaitLine("\"verdict\"");
        sample = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return median(samples);
}

} // namespace

void benchRaces(Report& report) {
    for (const std::string model : {"sc", "tso"}) {
        report.ceiling("check: the slowest built-in, " + model, 0.2, "s", [&] {
            double slowest = 0;
            for (const race::BuiltIn& scenario : race::builtIns())
                slowest = std::max(slowest, secondsToVerdict(report.options(), scenario.name, model));
            return slowest;
        });
    }
}

} // namespace lockstep::bench
