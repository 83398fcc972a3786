#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "threads/labs/counter/drift_bound.h"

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

    [[nodiscard]] QString error() const;
    [[nodiscard]] QString size() const {
        return sizeOf(threads::DriftBound::of(number(cpus_), number(batch_)));
    }
    [[nodiscard]] QString working() const {
        return workingOf(threads::DriftBound::of(number(cpus_), number(batch_)));
    }
    [[nodiscard]] QString defaultSize() const {
        return sizeOf(threads::DriftBound::atDefaultBatch(number(cpus_)));
    }
    [[nodiscard]] QString defaultWorking() const {
        return workingOf(threads::DriftBound::atDefaultBatch(number(cpus_)));
    }

signals:
    void changed();

private:
    static int number(const QString& text); // 0 if it is not one that we take
    [[nodiscard]] QString sizeOf(const threads::DriftBound& bound) const;
    [[nodiscard]] QString workingOf(const threads::DriftBound& bound) const;

    QString cpus_;
    QString batch_;
};

} // namespace lockstep::ui
