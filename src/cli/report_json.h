#pragma once

#include <iosfwd>

#include "reports/comparison.h"

// Reports as JSON. They are written as they go, since one can have a million rows.
namespace lockstep::cli {

struct ComparedRuns {
    std::size_t before = 0, after = 0;
    reports::Comparison comparison;
};

// `pairs` are of the report's own runs.
void printReportJson(const std::string& file, const reports::Report& report,
                     std::span<const ComparedRuns> pairs, std::ostream& out);

// Of two files and their two reports.
void printComparisonJson(std::span<const std::string> files, std::span<const reports::Report> read,
                         const ComparedRuns& pair, std::ostream& out);

} // namespace lockstep::cli
