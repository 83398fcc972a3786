#pragma once

#include <array>
#include <optional>

#include "reports/report.h"

// One entry line of perf report, and the heading that names its columns.
namespace lockstep::reports {

enum class PerfColumn : std::uint8_t {
    Overhead,
    Children,
    Self,
    OtherShare,
    Samples,
    Cpu,
    OtherCount,
    Command,
    Object,
    Symbol,
    Other
};
using PerfColumns = std::vector<PerfColumn>;

// Empty unless it starts with a column's name.
PerfColumns perfColumnsIn(std::string_view heading);
constexpr bool isShare(PerfColumn column) {
    return column <= PerfColumn::OtherShare;
}
constexpr bool isMainShare(PerfColumn column) {
    return column < PerfColumn::OtherShare;
}

// "12.34%" or "12,34%". perf always prints decimals, and prose seldom does.
std::optional<double> takePercent(std::string_view& text);
// The + or - with which the interactive view folds a line.
bool takeFoldSign(std::string_view& text);
// Without the scroll bar of the interactive view, or a pager's mark for a long line.
std::string_view withoutMargin(std::string_view text);
// Where "[k]", "[.]" or the like is.
std::size_t findPrivilege(std::string_view text);

// An entry line, taken apart by its punctuation alone.
struct PerfLine {
    std::array<double, 8> shares{};
    std::size_t shareCount = 0;
    std::string_view counts; // before the shares
    std::string_view middle; // between them and [k]
    std::string_view symbol; // and any columns after it
};

// Fills in only the shares, and any counts that the columns have before them.
std::optional<PerfLine> takeShares(std::string_view& text, const PerfColumns& columns);
std::optional<PerfLine> parsePerfLine(std::string_view text, const PerfColumns& columns);

struct PerfEntry {
    double percent = 0, self = kAbsent, samples = kAbsent;
    bool withChildren = false;
    std::string_view symbol, command, object, cpu;
    std::string_view other; // such as a line of source, by which it was sorted too
};

// By the heading, or by the usual columns if there is none that fits.
PerfEntry entryFrom(const PerfLine& line, const PerfColumns& columns);

} // namespace lockstep::reports
