#pragma once

#include <vector>

#include "ui/sweep/machine_item.h"

namespace lockstep::ui {

// Packages, shared caches, cores and CPUs as boxes within boxes, as large as will fit.
class TopologyItem : public lockstep::ui::MachineItem {
    Q_OBJECT
    QML_ELEMENT

public:
    struct Part {
        enum class Kind : std::uint8_t { Machine, Package, Node, L3, L2, Core, Cpu };

        Kind kind = Kind::Machine;
        CpuPlace first = {}; // of the CPUs in it
        std::vector<Part> parts = {};
        QRectF area = {}; // within its parent
    };

    using MachineItem::MachineItem;

    [[nodiscard]] QString describe(QPointF point) const override;
    Q_INVOKABLE [[nodiscard]] QRectF areaOf(int cpu) const;
    void paint(QPainter* painter) override;

protected:
    void updatePolish() override;

private:
    void paintPart(QPainter& painter, const Part& part, QPointF origin) const;

    Part root_;
    double unit_ = 0; // the height of a CPU
};

} // namespace lockstep::ui
