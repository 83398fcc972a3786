#include "request/scenario_runs.h"

#include <chrono>
#include <thread>
#include <utility>

#include "race/compiler/compile.h"
#include "race/stepping/replay.h"

namespace lockstep::request {

SharedMachine machineFor(const race::Document& document) {
    return std::make_shared<const race::Machine>(race::compile(document.sources(), document.defines),
                                                 document.rules);
}

race::Findings check(const race::Machine& machine, const race::SearchLimits& limits,
                     race::SearchOptions options) {
    if (!machine.program().litmus || !machine.rules().races) return search(machine, limits, options);

    // The final states come from a search that lets races pass, and the flags from one that does not.
    const race::Budget budget(limits);
    race::Rules lenient = machine.rules();
    lenient.races = false;
    race::Findings found = search(race::Machine(machine.sharedProgram(), lenient), budget.rest(), options);
    race::Findings strict = search(machine, budget.rest());
    found.faults = std::move(strict.faults);
    found.limits.merge(strict.limits);
    return found;
}

Replay replay(SharedMachine machine, const std::string& schedule,
              const std::function<void(const race::Run&)>& stepped) {
    race::Run run(std::move(machine));
    const std::size_t unused = follow(run, parseSchedule(run.machine(), schedule), [&] {
        if (stepped) stepped(run);
    });
    return {std::move(run), unused};
}

race::Counts stressFor(race::Stress& stress, double seconds, const std::atomic<bool>& interrupted,
                       const std::function<void(double)>& progress) {
    const auto start = std::chrono::steady_clock::now();
    for (double passed = 0; passed < seconds && !interrupted;) {
        if (progress) progress(passed / seconds);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        passed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    stress.stop();
    return stress.counts();
}

} // namespace lockstep::request
