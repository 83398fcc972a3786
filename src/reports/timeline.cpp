#include "reports/timeline.h"

#include <algorithm>

namespace lockstep::reports {
namespace {

constexpr std::size_t kStretches = 400;

std::vector<TimelinePoint> thinned(const std::vector<TimelinePoint>& points) {
    const std::size_t length = points.size() / kStretches + 1;
    std::vector<TimelinePoint> kept;
    for (std::size_t at = 0; at < points.size(); at += length) {
        const TimelinePoint* low = nullptr;
        const TimelinePoint* high = nullptr;
        for (const TimelinePoint& point :
             std::span(points).subspan(at, std::min(length, points.size() - at))) {
            if (!present(point.y)) continue;
            if (low == nullptr || point.y < low->y) low = &point;
            if (high == nullptr || point.y > high->y) high = &point;
        }
        if (low != nullptr) kept.insert(kept.end(), {*std::min(low, high), *std::max(low, high)});
    }
    return kept;
}

} // namespace

bool isTimed(const Report& report) {
    const std::size_t elapsed = report.figureIndex("elapsed_s");
    for (std::size_t row = 0; row < report.rows.size(); ++row) {
        const double now = report.number(row, elapsed);
        if (!present(now) || (row > 0 && now < report.number(row - 1, elapsed))) return false;
    }
    return true;
}

std::vector<TimelinePoint> timelineOf(const Report& report, std::size_t figure, bool inSeconds) {
    const std::size_t elapsed = report.figureIndex("elapsed_s");
    std::vector<TimelinePoint> points;
    for (std::size_t row = 0; row < report.rows.size(); ++row) {
        if (report.rows[row].sinceBoot) continue;
        const double x = inSeconds ? report.number(row, elapsed)
                                   : static_cast<double>(row + (report.rows[0].sinceBoot ? 0 : 1));
        if (report.rows[row].afterGap && !points.empty()) points.push_back({(points.back().x + x) / 2});
        points.push_back({x, report.number(row, figure)});
    }
    return points.size() > 2 * kStretches ? thinned(points) : points;
}

} // namespace lockstep::reports
