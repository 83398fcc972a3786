#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "threads/lab/run.h"
#include "threads/recording/recording.h"

namespace lockstep::threads {

// Step and Slow motion: real threads, released one transition at a time, and the record of what they did.
class PacedRun : public Run {
public:
    explicit PacedRun(const Config& config, std::uint32_t seed = 1, std::unique_ptr<Workload> workload = {});

    // Releases that thread. If it has to wait, the event is Event::kStayed.
    Event step(int thread);

    // Releases the next thread in the seeded order. Nothing if none can move.
    std::optional<Event> stepAny();

    [[nodiscard]] const Recording& recording() const { return recording_; }

private:
    void record(const Event& event);

    Recording recording_;
};

} // namespace lockstep::threads
