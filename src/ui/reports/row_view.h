#pragma once

#include "reports/report.h"
#include "ui/controls/rows.h"
#include "ui/plot/chart.h"

namespace lockstep::ui {

// What a report prints under one row: call sites, a stack, a call graph or percentiles.
class RowView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The reports page has one for each report")
    Q_PROPERTY(QString name MEMBER name_ NOTIFY changed)
    Q_PROPERTY(QString remark MEMBER remark_ NOTIFY changed)
    Q_PROPERTY(QString nothing MEMBER nothing_ NOTIFY changed)    // why there is nothing to draw, if so
    Q_PROPERTY(lockstep::ui::Rows* waiters READ waiters CONSTANT) // or perf lock's stack
    Q_PROPERTY(lockstep::ui::Rows* holders READ holders CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* bars READ bars CONSTANT)
    Q_PROPERTY(int depths MEMBER depths_ NOTIFY changed)
    Q_PROPERTY(bool towardsCallers MEMBER towardsCallers_ NOTIFY changed)
    Q_PROPERTY(bool zoomed MEMBER zoomed_ NOTIFY changed)
    Q_PROPERTY(
        lockstep::ui::Chart* times READ times CONSTANT)    // fio's percentiles, or a lock's waits and holds
    Q_PROPERTY(QString trial MEMBER trial_ NOTIFY changed) // what tryLock() would do, or nothing

public:
    using QObject::QObject;

    // The report must last until the next call. Either may be missing.
    void show(const reports::Report* report, std::optional<std::size_t> row, const QString& highlight = {});

    // Names the two plots of a comparison, and gives them one scale.
    static void pair(RowView& before, RowView& after);

    Rows* waiters() { return &waiters_; }
    Rows* holders() { return &holders_; }
    Rows* bars() { return &bars_; }
    Chart* times() { return &times_; }

    Q_INVOKABLE void zoom(int node); // -1 is the whole graph
    Q_INVOKABLE void tryLock() { emit lockWanted(holdNs_); }

signals:
    void changed();
    void lockWanted(qint64 holdNs);

private:
    void showSites();
    void showTrial();
    void showPercentiles();
    void showLockTimes();
    void plotTimes(const QString& title, const QString& across,
                   const QList<std::pair<QString, double>>& microseconds);

    const reports::Report* report_ = nullptr;
    std::size_t row_ = 0;
    QString name_, remark_, nothing_, trial_, highlight_;
    Rows waiters_{"place", "symbol", "amount", "share"};
    Rows holders_{"place", "symbol", "amount", "share"};
    Rows bars_{"node", "symbol", "level", "start", "extent", "percent", "locking", "marked"};
    int depths_ = 0;
    bool towardsCallers_ = false;
    bool zoomed_ = false;
    Chart times_{this};
    qint64 holdNs_ = 0;
};

} // namespace lockstep::ui
