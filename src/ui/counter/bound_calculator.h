#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "base/units.h"
#include "labs/counter/drift_bound.h"
#include "ui/common/text.h"

namespace lockstep::ui {

// The drift bound of a machine with any number of CPUs, in words.
class BoundCalculator : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString cpus MEMBER cpus_ NOTIFY changed)
    Q_PROPERTY(QString batch MEMBER batch_ NOTIFY changed)
    Q_PROPERTY(QString error READ error NOTIFY changed)
    Q_PROPERTY(QString size READ size NOTIFY changed)
    Q_PROPERTY(QString working READ working NOTIFY changed)
    Q_PROPERTY(QString defaultSize READ defaultSize NOTIFY changed)
    Q_PROPERTY(QString defaultWorking READ defaultWorking NOTIFY changed)

public:
    using QObject::QObject;

    [[nodiscard]] QString error() const {
        if (number(cpus_) == 0) return "Give a number of CPUs from 1 to 65536.";
        return number(batch_) == 0 ? "Give a batch from 1 to 65536." : "";
    }
    [[nodiscard]] QString size() const { return sizeOf(DriftBound::of(number(cpus_), number(batch_))); }
    [[nodiscard]] QString working() const { return workingOf(DriftBound::of(number(cpus_), number(batch_))); }
    [[nodiscard]] QString defaultSize() const { return sizeOf(DriftBound::atDefaultBatch(number(cpus_))); }
    [[nodiscard]] QString defaultWorking() const {
        return workingOf(DriftBound::atDefaultBatch(number(cpus_)));
    }

signals:
    void changed();

private:
    // 0 if it is not one that we take.
    static int number(const QString& text) {
        constexpr int kMost = 65536;
        const int value = text.toInt();
        return value >= 1 && value <= kMost ? value : 0;
    }

    [[nodiscard]] QString sizeOf(const DriftBound& bound) const {
        return error().isEmpty() ? qs(formatBytes(static_cast<double>(bound.bytes))).replace(".0 ", " ")
                                 : "–";
    }

    [[nodiscard]] QString workingOf(const DriftBound& bound) const {
        if (!error().isEmpty()) return {};
        return QStringLiteral("(%1 − 1) × %2 = %3")
            .arg(bound.batch)
            .arg(number(cpus_))
            .arg(qs(plural(bound.pages, "page")));
    }

    QString cpus_;
    QString batch_;
};

} // namespace lockstep::ui
