#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "threads/lab/config.h"

namespace lockstep::threads {

// The metrics of one run of each variant, in the lab's order.
using Round = std::vector<Metrics>;

// What some rounds say of one variant and one metric.
struct Standing {
    double value = 0; // the median, or the sum if the stake is summed
    double least = 0; // of the runs; for a sum, the same as the value
    double most = 0;
    std::optional<double> ratio; // the median of its ratios to the baseline within a round, if none is x/0

    // `rounds` must not be empty.
    static Standing of(const std::vector<Round>& rounds, const Stake& stake, std::size_t variant,
                       std::size_t baseline);
};

// Runs an incident's variants at full speed, on a thread of its own. A machine's speed can change within
// seconds, so they take turns in short runs, and only runs of the same round are divided by each other.
class Comparison {
public:
    static constexpr int kRounds = 21; // with fewer, a variant often seems to differ from itself

    struct Progress {
        std::vector<Round> rounds; // only whole ones
        double share = 0;          // of all the runs
        bool ended = false;
        std::vector<std::string> warnings;
        std::string failure; // why it ended early, unless it was cancelled
    };

    // `config` must be of a lab that has an incident. Its variant does not matter.
    Comparison(Config config, Host host, int rounds = kRounds);
    ~Comparison() { cancel(); }
    Comparison(const Comparison&) = delete;
    Comparison& operator=(const Comparison&) = delete;

    // Returns once the threads have ended. The rounds so far are kept.
    void cancel();

    [[nodiscard]] const Config& config() const { return config_; } // under the incident's conditions
    [[nodiscard]] Progress progress() const;

private:
    void runRounds();
    void runRound(int round);

    Config config_;
    Host host_;
    int rounds_;
    std::atomic<bool> cancelled_{false};
    mutable std::mutex mutex_;
    Progress progress_;
    std::thread thread_;
};

} // namespace lockstep::threads
