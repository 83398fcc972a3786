#pragma once

#include <atomic>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "threads/lab/timed_run.h"

// What Compare and sweeps have in common. A machine's speed can change within seconds, so variants take
// turns in short runs, and only runs of the same round are divided by each other.
namespace lockstep::threads {

class BrokenInvariant : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// One short run at full speed, with its invariants checked.
struct Trial {
    struct Terms {
        TimedRun::Options run;
        double warmUp = 0; // seconds that are run first; they are left out, and so is the stop
        double seconds = 0;
    };

    Metrics metrics;
    Tally tally; // its rates, counts and lockWaits leave out the warm-up
    std::vector<std::string> warnings;

    // Nothing if it was cancelled. Throws BrokenInvariant, or std::runtime_error if threads will not start.
    static std::optional<Trial> run(const Config& config, const Host& host, const Terms& terms,
                                    const std::atomic<bool>& cancelled);
};

// Every other round goes backwards, so that a drift in speed favours nobody.
inline std::size_t whoseTurn(int round, std::size_t turn, std::size_t count) {
    return round % 2 == 0 ? turn : count - 1 - turn;
}

// Appends those of `more` that `texts` lacks.
void addNew(std::vector<std::string>& texts, const std::vector<std::string>& more);

} // namespace lockstep::threads
