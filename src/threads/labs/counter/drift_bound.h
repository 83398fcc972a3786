#pragma once

#include <cstdint>

#include "threads/sync/percpu_counter.h"

namespace lockstep::threads {

// How far a per-CPU page counter can be off on any machine. It is arithmetic, not a measurement.
struct DriftBound {
    static constexpr std::int64_t kPageBytes = 4096;

    std::int64_t batch;
    std::int64_t pages;
    std::int64_t bytes;

    static constexpr DriftBound of(std::int64_t cpus, std::int64_t batch) {
        const std::int64_t pages = PercpuCounter::driftBound(cpus, batch);
        return {batch, pages, pages * kPageBytes};
    }

    static constexpr DriftBound atDefaultBatch(std::int64_t cpus) {
        return of(cpus, PercpuCounter::defaultBatch(cpus));
    }
};

} // namespace lockstep::threads
