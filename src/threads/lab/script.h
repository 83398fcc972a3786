#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "threads/lab/paced_run.h"

namespace lockstep::threads {

// An interleaving to force on paced threads. It says only who moves; what they do is up to them.
struct Script {
    struct Cue {
        int thread;
        std::function<bool(const Scene&)> until; // the thread moves until this holds, or it has to wait
        std::string remark;                      // what the cue is for
    };

    Config config;
    std::vector<Cue> cues;
    std::function<std::string(const Scene&)> verdict; // on the scene at the end
};

// Takes a run through a script, one transition at a time.
class Director {
public:
    // `run` must be new, and of the script's config.
    Director(Script script, PacedRun& run) : script_(std::move(script)), run_(&run) {}

    [[nodiscard]] bool ended() const { return cue_ == script_.cues.size(); }
    [[nodiscard]] std::int64_t steps() const { return std::ssize(remarks_); }
    void step(); // unless it has ended

    // For that position of the recording. Nothing once the run has gone its own way.
    [[nodiscard]] std::string remarkAt(std::int64_t position) const;

    // Gives up the rest, as when the user has chosen a thread.
    void abandon() { cue_ = script_.cues.size(); }

private:
    Script script_;
    PacedRun* run_;
    std::size_t cue_ = 0;
    std::vector<std::string> remarks_; // one for each step made
};

} // namespace lockstep::threads
