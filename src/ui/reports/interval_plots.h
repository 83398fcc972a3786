#pragma once

#include <array>

#include "reports/report.h"
#include "ui/plot/chart.h"

namespace lockstep::ui {

// vmstat's columns over time, four at once, with a second report's laid over the first's.
class IntervalPlots : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The reports page has one")
    Q_PROPERTY(QList<QString> groups READ groups CONSTANT)
    Q_PROPERTY(int group READ group WRITE setGroup NOTIFY changed)

public:
    explicit IntervalPlots(QObject* parent);

    // The reports must last until the next call.
    void show(std::vector<const reports::Report*> runs);

    [[nodiscard]] static QList<QString> groups();
    [[nodiscard]] int group() const { return group_; }
    void setGroup(int group);
    Q_INVOKABLE [[nodiscard]] lockstep::ui::Chart* chart(int place) const { return charts_.value(place); }

signals:
    void changed();

private:
    void draw(Chart& chart, std::string_view key) const;

    std::vector<const reports::Report*> runs_;
    QList<Chart*> charts_;
    int group_ = 0;
};

} // namespace lockstep::ui
