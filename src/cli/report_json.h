#pragma once

#include <iosfwd>

#include "reports/comparison.h"

// Reports as JSON. They are written as they go, since one can have a million rows.
namespace lockstep::cli {

void printReportJson(const std::string& file, const reports::Report& report, std::ostream& out);

// Of two files and their two reports.
void printComparisonJson(std::span<const std::string> files, std::span<const reports::Report> read,
                         const reports::Comparison& comparison, std::ostream& out);

} // namespace lockstep::cli
