#pragma once

#include <optional>

#include "race/hardware/arena.h"

namespace lockstep::race {

// Tells when no thread of a round can ever go on, without a timeout and without slowing those that can.
//
// The arena's `progress` changes when a thread leaves the round, and when one that has changed memory begins
// to wait. A waiter reads it, tries again, and reports the value at which it was still stuck. If all who
// remain report the value that it still has, none of them has moved since, and so none ever will.
class Standstill {
public:
    // A round ends as the last of these that any thread reports.
    enum class Why : std::uint8_t {
        Blocked,
        Spinning, // back where it was, having changed nothing
        Tired,    // it has looped for too long; this holds at any value
    };

    explicit Standstill(int threads) : reports_(static_cast<std::size_t>(threads)) {}

    static void announce(Arena& arena) { arena.progress.fetch_add(kAnnouncement); }
    static void leave(Arena& arena) { arena.progress.fetch_add(1); }
    static int leavers(std::uint32_t progress) { return static_cast<int>(progress % kAnnouncement); }

    std::optional<Why> report(const Arena& arena, std::uint32_t round, int thread, std::uint32_t seen,
                              Why why) {
        reports_[static_cast<std::size_t>(thread)].word =
            std::uint64_t{round % kRounds} << 34 | std::uint64_t{seen} << 2 | static_cast<unsigned>(why);
        int accounted = leavers(seen);
        for (const Report& report : reports_) {
            const std::uint64_t word = report.word;
            const auto theirs = static_cast<Why>(word % 4);
            if (word >> 34 != round % kRounds ||
                (static_cast<std::uint32_t>(word >> 2) != seen && theirs != Why::Tired))
                continue;
            ++accounted;
            why = std::max(why, theirs);
        }
        return accounted == std::ssize(reports_) && arena.progress == seen ? std::optional(why)
                                                                           : std::nullopt;
    }

    // Before it leaves, so that it is not counted twice.
    void withdraw(int thread) { reports_[static_cast<std::size_t>(thread)].word = kNone; }

private:
    static constexpr std::uint32_t kAnnouncement = 1U << 8;
    static constexpr std::uint32_t kRounds = 1U << 29;
    static constexpr std::uint64_t kNone = ~std::uint64_t{0};

    struct alignas(kLineBytes) Report {
        std::atomic<std::uint64_t> word{kNone};
    };

    std::vector<Report> reports_;
};

} // namespace lockstep::race
