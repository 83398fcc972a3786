#pragma once

#include <initializer_list>

#include "reports/report.h"

// A post often holds several runs of one tool, such as before and after a patch. They must not be added up.
namespace lockstep::reports {

// What stood between a row and the one before it.
struct Break {
    std::size_t row = 0;
    bool line = false; // blank, ruled or a fence; or the depth of quoting changed
    bool prose = false;
    bool start = false;  // the reader has seen the tool start again
    std::string caption; // the line of prose that best says what follows
};

// Fills in the report's runs, and each row's.
void findRuns(Report& report, std::span<const Break> breaks);

// Empties these columns in the runs that have no heading, where they were carried over from another run's.
void dropCarriedOver(Report& report, std::initializer_list<std::string_view> labels,
                     std::initializer_list<std::string_view> figures = {});

// One run as a report of its own, with all the text's warnings and notes.
Report runOf(const Report& report, std::size_t run);

// "run 1 (New kernel)", or "run 1"
std::string titleOfRun(const Report& report, std::size_t run);

// Says whether the first row of each of vmstat's runs is its average since boot.
void setFirstRows(Report& report, bool sinceBoot);

// All its labels. No two rows of one run have the same, as a rule.
std::string identityOf(const Report& report, std::size_t row);

// What the same lock, symbol or job is called in any run.
std::string subjectOf(const Report& report, std::size_t row);

} // namespace lockstep::reports
