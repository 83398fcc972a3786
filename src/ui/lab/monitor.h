#pragma once

#include <QObject>

#include <deque>

#include "threads/lab/timed_run.h"
#include "ui/controls/rows.h"
#include "ui/lab/lock_table.h"
#include "ui/plot/chart.h"

namespace lockstep::ui {

// The figures and plots of a full-speed run. Its history outlasts a change of variant or setting, so that
// before and after stand side by side.
class Monitor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Each session has one")
    Q_PROPERTY(lockstep::ui::Rows* headlines READ headlines CONSTANT) // of the last moment
    Q_PROPERTY(lockstep::ui::Rows* totals READ totals CONSTANT)       // of the whole run
    Q_PROPERTY(lockstep::ui::Chart* throughput READ throughput CONSTANT)
    Q_PROPERTY(lockstep::ui::Chart* waits READ waits CONSTANT)
    Q_PROPERTY(lockstep::ui::Chart* shares READ shares CONSTANT)
    Q_PROPERTY(lockstep::ui::LockTable* locks READ locks CONSTANT)

public:
    static constexpr double kSecondsShown = 20;

    struct Point {
        double time = 0;          // seconds of running since the history was cleared
        threads::Metrics metrics; // rates are of the last interval
        threads::Config config;
    };

    using QObject::QObject;

    void clear();
    void begin(const threads::TimedRun& run);
    void poll(const threads::TimedRun& run); // every TimedRun::kSampleEvery
    void mark(const QString& label);

    [[nodiscard]] const std::deque<Point>& history() const { return history_; }
    [[nodiscard]] const threads::Metrics& latest() const { return rates_; } // of this run; empty at first
    [[nodiscard]] ChartSpec overTime() const;                               // the time axis and its marks
    [[nodiscard]] ChartSpec overTime(std::string_view metric, const ChartSpec::Axis& y) const;

    Rows* headlines() { return &headlines_; }
    Rows* totals() { return &totals_; }
    Chart* throughput() { return &throughput_; }
    Chart* waits() { return &waits_; }
    Chart* shares() { return &shares_; }
    LockTable* locks() { return &locks_; }

signals:
    void updated();

private:
    void showRates(const threads::Lab& lab);
    void showTotals(const threads::TimedRun& run, const threads::Tally& tally);
    [[nodiscard]] double now() const { return history_.empty() ? 0 : history_.back().time; }

    std::deque<Point> history_;
    QList<ChartSpec::Mark> marks_;
    threads::Tally intervalStart_;
    threads::Metrics rates_;
    double runStart_ = 0;
    int polls_ = 0;

    Rows headlines_{"key", "label", "value", "help"};
    Rows totals_{"key", "label", "value", "help"};
    Chart throughput_;
    Chart waits_;
    Chart shares_;
    LockTable locks_;
};

} // namespace lockstep::ui
