#include "ui/labs/counter/bound_calculator.h"

#include "base/units.h"
#include "ui/controls/text.h"

namespace lockstep::ui {

int BoundCalculator::number(const QString& text) {
    constexpr int kMost = 65536;
    const int value = text.toInt();
    return value >= 1 && value <= kMost ? value : 0;
}

QString BoundCalculator::error() const {
    if (number(cpus_) == 0) return tr("Give a number of CPUs from 1 to 65536.");
    return number(batch_) == 0 ? tr("Give a batch from 1 to 65536.") : QString();
}

QString BoundCalculator::sizeOf(const threads::DriftBound& bound) const {
    return error().isEmpty() ? qs(formatBytes(static_cast<double>(bound.bytes))).replace(".0 ", " ") : "–";
}

QString BoundCalculator::workingOf(const threads::DriftBound& bound) const {
    if (!error().isEmpty()) return {};
    return QStringLiteral("(%1 − 1) × %2 = %3")
        .arg(bound.batch)
        .arg(number(cpus_))
        .arg(counted(bound.pages, tr("%1 page"), tr("%1 pages")));
}

} // namespace lockstep::ui
