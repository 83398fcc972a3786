#pragma once

#include <optional>
#include <string_view>

// The times that vmstat -t puts after its rows, and that people's scripts put before them.
namespace lockstep::reports {

struct Timestamp {
    std::string_view text;
    double seconds = 0; // since 1970 if it is dated, and else since midnight
    bool dated = false;
};

// "09:00:05", "2022-04-19 11:44:37", "Tue Apr 19 11:44:37 UTC 2022", "1650368677" and the like.
std::optional<Timestamp> takeTimestamp(std::string_view& text);

} // namespace lockstep::reports
