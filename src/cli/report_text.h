#pragma once

#include "cli/report_json.h"

// Reports as tables on a terminal. The arguments are those of their JSON.
namespace lockstep::cli {

void printReportText(const std::string& file, const reports::Report& report,
                     std::span<const ComparedRuns> pairs, std::ostream& out);

void printComparisonText(std::span<const std::string> files, std::span<const reports::Report> read,
                         const ComparedRuns& pair, std::ostream& out);

} // namespace lockstep::cli
