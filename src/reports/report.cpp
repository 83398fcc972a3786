#include "reports/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/units.h"

namespace lockstep::reports {
namespace {

template <class Column>
std::size_t indexOfKey(std::span<const Column> columns, std::string_view key) {
    const auto found = std::ranges::find(columns, key, &Column::key);
    if (found == columns.end()) throw std::logic_error("no column " + std::string(key));
    return static_cast<std::size_t>(found - columns.begin());
}

// Waits added up over many CPUs run to hours.
std::string formatMicroseconds(double value) {
    constexpr double kMinute = 60e6;
    if (value >= 60 * kMinute) return threeDigits(value / (60 * kMinute)) + " h";
    if (value >= 10 * kMinute) return threeDigits(value / kMinute) + " min";
    return value == 0 ? "0" : formatValue(value, Unit::Microseconds);
}

} // namespace

const std::string& Report::text(std::size_t row, std::string_view key) const {
    return text(row, indexOfKey(schema->labels, key));
}

void Report::setText(std::size_t row, std::string_view key, std::string_view value) {
    texts[row * schema->labels.size() + indexOfKey(schema->labels, key)] = value;
}

std::size_t Report::figureIndex(std::string_view key) const {
    return indexOfKey(schema->figures, key);
}

bool Report::hasFigure(std::size_t figure) const {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (present(number(row, figure))) return true;
    }
    return false;
}

bool Report::hasLabel(std::size_t label) const {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!text(row, label).empty()) return true;
    }
    return false;
}

std::string Report::nameOf(std::size_t row) const {
    for (std::size_t label = 0; label < schema->labels.size(); ++label) {
        if (!text(row, label).empty()) return text(row, label);
    }
    return fmt::format("line {}", rows[row].line);
}

std::string formatFigure(double value, Figure::Kind kind) {
    if (!present(value)) return "–";
    switch (kind) {
        case Figure::Kind::Count: return formatCount(value);
        case Figure::Kind::Microseconds: return formatMicroseconds(value);
        case Figure::Kind::Percent: return fmt::format("{:.{}f}%", value, value == std::round(value) ? 0 : 2);
        case Figure::Kind::Kib: return value == 0 ? "0" : formatBytes(value * 1024);
        case Figure::Kind::KibPerSecond: return value == 0 ? "0" : formatBytes(value * 1024) + "/s";
    }
    return {};
}

} // namespace lockstep::reports
