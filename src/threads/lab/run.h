#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/host.h"
#include "threads/lab/config.h"
#include "threads/lab/workload.h"
#include "threads/runtime/crew.h"

namespace lockstep::threads {

struct InvariantResult {
    std::string name;
    bool held = true;

    [[nodiscard]] std::string complaint() const {
        return "A check failed: “" + name + "” did not hold. That is a bug in Lockstep; please report it.";
    }
};

// A lab's workload on running threads: what paced and full-speed runs have in common.
// The threads start in the constructor and have ended by the end of the destructor.
class Run {
public:
    virtual ~Run() = default;
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    // Ends the threads and makes the last checks.
    void stop();

    // Changes a setting whose use is Setting::Use::Live.
    void adjust(std::string_view key, std::int64_t value);

    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const Workload& workload() const { return *workload_; }
    [[nodiscard]] Tally tally() const { return crew_.tally(lockClasses_); }

    // So far. The last one is the engine's own: that recorded events fit the algorithm.
    [[nodiscard]] std::vector<InvariantResult> invariants() const;
    [[nodiscard]] bool allHeld() const;

protected:
    // Tests pass a `workload` of their own; null means the lab's.
    Run(Config config, std::unique_ptr<Workload> workload, const Crew::Plan& plan, const Host* pinOn);

    [[nodiscard]] Workload& mutableWorkload() { return *workload_; }
    [[nodiscard]] Crew& crew() { return crew_; }
    [[nodiscard]] const Crew& crew() const { return crew_; }
    void noteRecording(bool consistent) { eventsFit_ = consistent && eventsFit_.value_or(true); }

private:
    Config config_;
    std::unique_ptr<Workload> workload_;
    std::vector<LockClass> lockClasses_;
    std::optional<bool> eventsFit_;
    bool stopped_ = false;
    Crew crew_; // last: its threads use the members above
};

} // namespace lockstep::threads
