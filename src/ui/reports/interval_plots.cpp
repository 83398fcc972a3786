#include "ui/reports/interval_plots.h"

#include "reports/timeline.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

struct PlotGroup {
    const char* name;
    std::array<std::string_view, 4> keys;
};

constexpr std::array<PlotGroup, 5> kPlotGroups{
    {{QT_TRANSLATE_NOOP("lockstep::ui::IntervalPlots", "Contention"), {"sy", "r", "bo", "cs"}},
     {QT_TRANSLATE_NOOP("lockstep::ui::IntervalPlots", "CPU"), {"us", "sy", "id", "wa"}},
     {QT_TRANSLATE_NOOP("lockstep::ui::IntervalPlots", "Tasks"), {"r", "b", "in", "cs"}},
     {QT_TRANSLATE_NOOP("lockstep::ui::IntervalPlots", "I/O"), {"bi", "bo", "si", "so"}},
     {QT_TRANSLATE_NOOP("lockstep::ui::IntervalPlots", "Memory"), {"free", "cache", "buff", "swpd"}}}};

ChartSpec::Axis axisFor(const reports::Figure& figure) {
    if (figure.kind == reports::Figure::Kind::Percent) return {.title = IntervalPlots::tr("% of all CPUs")};
    if (figure.kind == reports::Figure::Kind::KibPerSecond)
        return {.title = IntervalPlots::tr("Per second"), .to = 1024, .unit = Unit::Bytes};
    if (figure.kind == reports::Figure::Kind::Kib)
        return {.title = IntervalPlots::tr("Memory"), .to = 1024, .unit = Unit::Bytes};
    return {.title = figure.key == "in" || figure.key == "cs" ? IntervalPlots::tr("Per second")
                                                              : IntervalPlots::tr("Tasks"),
            .to = 4};
}

// Adds its curve, and stretches the axes to hold it.
void addRun(ChartSpec& spec, const std::vector<reports::TimelinePoint>& points, bool earlier) {
    if (points.empty()) return;
    const double scale = spec.y.unit == Unit::Bytes ? 1024 : 1;
    ChartSpec::Series series{.style = earlier ? ChartSpec::Style::Dashed : ChartSpec::Style::Line,
                             .colour = earlier ? ChartSpec::Colour::Text : ChartSpec::Colour::Accent};
    for (const reports::TimelinePoint& point : points) {
        series.add(point.x, point.y * scale);
        spec.x.to = std::max(spec.x.to, point.x);
        spec.y.to = std::fmax(spec.y.to, point.y * scale * 1.08);
    }
    if (points.size() == 1) series.add(series.x[0] + 0.25, series.y[0]); // a line needs two ends
    spec.series << series;
}

} // namespace

IntervalPlots::IntervalPlots(QObject* parent) : QObject(parent) {
    for (std::size_t place = 0; place < kPlotGroups[0].keys.size(); ++place) charts_ << new Chart(this);
}

QList<QString> IntervalPlots::groups() {
    QList<QString> names;
    for (const PlotGroup& each : kPlotGroups) names << tr(each.name);
    return names;
}

void IntervalPlots::show(std::vector<const reports::Report*> runs) {
    runs_ = std::move(runs);
    setGroup(group_);
}

void IntervalPlots::setGroup(int group) {
    group_ = std::clamp(group, 0, static_cast<int>(kPlotGroups.size()) - 1);
    qsizetype place = 0;
    for (const std::string_view key : kPlotGroups[static_cast<std::size_t>(group_)].keys)
        draw(*charts_[place++], key);
    emit changed();
}

void IntervalPlots::draw(Chart& chart, std::string_view key) const {
    if (runs_.empty()) return chart.show({}, {});
    const std::size_t index = runs_[0]->figureIndex(key);
    const reports::Figure& figure = runs_[0]->schema->figures[index];
    const bool timed = std::ranges::all_of(runs_, [](const auto* run) { return isTimed(*run); });
    ChartSpec spec{.x = {.title = timed ? tr("Seconds") : tr("Interval"), .from = timed ? 0.0 : 1.0, .to = 3},
                   .y = axisFor(figure)};
    for (const reports::Report* run : runs_) {
        if (run->hasFigure(index)) addRun(spec, timelineOf(*run, index, timed), run != runs_.back());
    }
    if (figure.kind == reports::Figure::Kind::Percent) spec.y.to = 100;
    if (!timed && spec.x.to < 12) { // or the ticks would fall between intervals
        for (int interval = 0; interval <= spec.x.to; ++interval) spec.x.names << QString::number(interval);
    }
    if (spec.series.isEmpty())
        spec.placeholder = runs_[0]->hasFigure(index) ? tr("There is only the since-boot row.")
                                                      : tr("The report has no such column.");
    const QString title = qs(key) + ": " + qs(figure.meaning.substr(0, figure.meaning.find(", ")));
    chart.show(key == "wa" ? tr("%1, I/O pending").arg(title) : title, spec);
}

} // namespace lockstep::ui
