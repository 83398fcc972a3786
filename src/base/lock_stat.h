#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

// One lock class, with the columns and meanings of Linux's /proc/lock_stat.
struct LockStatRow {
    struct Times { // microseconds
        double min = 0;
        double max = 0;
        double total = 0;
    };
    struct Site {
        std::string name;
        std::uint64_t count = 0;
    };

    std::string name;
    std::uint64_t conBounces = 0;
    std::uint64_t contentions = 0;
    Times wait;
    std::uint64_t acqBounces = 0;
    std::uint64_t acquisitions = 0;
    Times hold;
    std::vector<Site> waiterSites; // where the waiters called from
    std::vector<Site> holderSites; // where the lock had last been taken when a waiter arrived

    [[nodiscard]] double waitAverage() const {
        return contentions == 0 ? 0 : wait.total / static_cast<double>(contentions);
    }
    [[nodiscard]] double holdAverage() const {
        return acquisitions == 0 ? 0 : hold.total / static_cast<double>(acquisitions);
    }
};

struct LockStatColumn {
    std::string_view heading; // as Linux prints it
    std::string_view key;     // in JSON
    bool isTime;
    std::string_view meaning;
    double (*read)(const LockStatRow&);
};

// The twelve numeric columns of version 0.4, in order.
std::span<const LockStatColumn> lockStatColumns();

// The text of /proc/lock_stat, version 0.4.
std::string lockStatText(std::span<const LockStatRow> rows);

} // namespace lockstep
