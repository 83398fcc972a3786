#pragma once

#include "ui/sweep/machine_item.h"

namespace lockstep::ui {

// The heat map of cache-line latency, with a row and a column for each CPU.
class LatencyItem : public lockstep::ui::MachineItem {
    Q_OBJECT
    QML_ELEMENT

public:
    using MachineItem::MachineItem;

    [[nodiscard]] QString describe(QPointF point) const override;
    void paint(QPainter* painter) override;

private:
    [[nodiscard]] QRectF grid() const;
    [[nodiscard]] QColor heat(double share) const;
    void paintAxes(QPainter& painter) const;
    void paintScale(QPainter& painter, double most) const;
};

} // namespace lockstep::ui
