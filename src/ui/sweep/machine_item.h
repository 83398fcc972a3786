#pragma once

#include "ui/controls/inked_item.h"
#include "ui/sweep/machine_view.h"

namespace lockstep::ui {

// A picture of a machine, too full of small parts to be made of items.
class MachineItem : public lockstep::ui::InkedItem {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("It is abstract")
    Q_PROPERTY(lockstep::ui::MachineView* machine READ machine WRITE setMachine NOTIFY machineChanged)

public:
    using InkedItem::InkedItem;

    [[nodiscard]] MachineView* machine() const { return machine_; }
    void setMachine(MachineView* machine) {
        follow(machine_, machine, &MachineView::changed);
        emit machineChanged();
    }

    // The tooltip for that point, or "".
    Q_INVOKABLE [[nodiscard]] virtual QString describe(QPointF point) const = 0;

signals:
    void machineChanged();

private:
    QPointer<MachineView> machine_;
};

} // namespace lockstep::ui
