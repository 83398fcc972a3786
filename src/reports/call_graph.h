#pragma once

#include "reports/report.h"

// The call graphs of a perf report, once their lines have been read.
namespace lockstep::reports {

// Turns the percentages as printed into shares of all samples, and fills in those that perf leaves out.
// Returns whether they were perf's `fractal` ones, which are shares of the parent.
bool settleShares(Report& report);

// Then gives each row its `order`, from the shape of its run's graphs. perf's option for that leaves no
// trace in what it prints.
void settleDirections(Report& report);

struct Flame {
    struct Bar {
        std::string name;
        int node = -1; // for zooming: its place among the row's details, or -1 for the entry itself
        int depth = 0;
        double left = 0, width = 1; // of the picture's width
        double percent = 0;         // of all samples
    };

    std::vector<Bar> bars;
    int depths = 0;
    bool towardsCallers = false; // each deeper bar called the one before it
    std::size_t hidden = 0;      // too narrow to draw at this zoom
};

// One row's graph, with the node `zoom` at full width. It has no bars if the row has no graph.
Flame flameOf(const Report& report, std::size_t row, int zoom = -1);

} // namespace lockstep::reports
