#pragma once

#include <atomic>

#include "sync/lock_step.h"
#include "sync/probe.h"

namespace lockstep {

// Take a number, and wait until it is called. First come, first served.
// All waiters watch the same cache line, so each release disturbs every one of them.
class TicketLock {
public:
    void lock(Probe auto& probe) {
        // Relaxed: a ticket only has to be unique. It grants nothing yet.
        const std::uint32_t ticket = next_.fetch_add(1, std::memory_order_relaxed);
        probe.step(LockStep::TookTicket, {.value = ticket});

        // Acquire: pairs with the release that calls this ticket.
        while (owner_.load(std::memory_order_acquire) != ticket) {
            probe.contended();
            probe.spin();
        }
        probe.step(LockStep::Served, {.value = ticket});
    }

    void unlock(Probe auto& probe) {
        // Only the holder writes `owner`, so a plain load and store will do for the increment.
        const std::uint32_t ticket = owner_.load(std::memory_order_relaxed);
        owner_.store(ticket + 1, std::memory_order_release);
        probe.step(LockStep::Released, {.value = ticket});
    }

    [[nodiscard]] bool idle() const {
        return next_.load(std::memory_order_relaxed) == owner_.load(std::memory_order_relaxed);
    }

private:
    std::atomic<std::uint32_t> next_{0};  // the dispenser
    std::atomic<std::uint32_t> owner_{0}; // "now serving"
};

} // namespace lockstep
