#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace lockstep::bench {

// A child whose standard output and error come back through one pipe. It is ended with its owner.
class Process {
public:
    explicit Process(std::vector<std::string> arguments);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    // Reads up to the first line that contains `text`, and returns it. Throws if there is none.
    std::string awaitLine(const std::string& text) const;

    struct Ended {
        std::string output;
        double peakMegabytes; // its own, or that of the largest child that it waited for
    };
    Ended finish();

    [[nodiscard]] double cpuSeconds(bool withWorkers) const;
    [[nodiscard]] double peakMegabytes() const;

private:
    pid_t pid_ = 0;
    int output_ = -1;
};

} // namespace lockstep::bench
