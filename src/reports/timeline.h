#pragma once

#include "reports/report.h"

namespace lockstep::reports {

struct TimelinePoint {
    double x = 0;
    double y = kAbsent; // absent where rows were cut out, so that a plot breaks its line
};

// Whether every vmstat row has a time, and the times run forwards.
bool isTimed(const Report& report);

// One of vmstat's figures against seconds or the number of the interval, without the since-boot row.
// A long run is thinned to the lowest and highest points of each stretch, so no spike is lost.
std::vector<TimelinePoint> timelineOf(const Report& report, std::size_t figure, bool inSeconds);

} // namespace lockstep::reports
