#pragma once

#include <functional>

#include "reports/comparison.h"

namespace lockstep::reports {

// A report or a comparison as people read it, on the terminal or in the window. Cells are made on demand,
// from what the table was made of, which must outlive it.
struct Table {
    struct Column {
        std::string heading;
        std::string meaning;
        std::function<std::string(std::size_t row)> text;
        std::function<double(std::size_t row)> number; // to sort by; a column of words has none
        bool lead = false;
    };

    std::vector<Column> columns;
    std::size_t rows = 0;
};

Table tableOf(const Report& report); // of one run

// `changes` are places in Comparison::changes.
Table tableOf(const Comparison& comparison, const std::vector<std::size_t>& changes);

// The changes of one figure, largest first. vmstat and fio have few rows, so theirs are given for every
// figure.
std::vector<std::size_t> changesOf(const Comparison& comparison, std::size_t figure);
bool showsEveryFigure(const Comparison& comparison);

// "perf report, 13 rows, 61.2 G events of cycles:P"
std::string summaryOf(const Report& report);

} // namespace lockstep::reports
