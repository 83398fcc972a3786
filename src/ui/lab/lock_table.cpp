#include "ui/lab/lock_table.h"

#include <algorithm>

#include "base/units.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

QString describeSites(const LockStatRow& row) {
    const auto list = [](const std::vector<LockStatRow::Site>& sites) {
        QStringList parts;
        for (const auto& site : sites)
            parts << qs(site.name + " (" + formatCount(static_cast<double>(site.count)) + ")");
        return parts.join(", ");
    };
    if (row.contentions == 0) return LockTable::tr("Nobody has had to wait for this lock.");
    return LockTable::tr("Waiters called from: %1.\nIt had last been taken in: %2.")
        .arg(list(row.waiterSites), list(row.holderSites));
}

} // namespace

LockTable::LockTable(QObject* parent) : QObject(parent) {
    const QString inUserSpace = tr("A lab’s threads can also be descheduled, which costs milliseconds.");
    QList<QVariantMap> rows;
    for (const LockStatColumn& column : lockStatColumns()) {
        // On two lines, to fit twelve columns on a projector.
        const QString heading = qs(column.heading);
        const qsizetype dash = heading.indexOf('-');
        const qsizetype cut = dash < 0 ? heading.size() - 5 : dash;
        rows.append({{"heading", heading},
                     {"upper", heading.left(cut) + "-"},
                     {"lower", heading.mid(dash < 0 ? cut : cut + 1)},
                     {"meaning", qs(column.meaning) + (heading.endsWith("-max") ? " " + inUserSpace : "")}});
    }
    columns_.assign(rows);
}

void LockTable::show(std::vector<LockStatRow> locks) {
    locks_ = std::move(locks);
    const auto read = lockStatColumns()[static_cast<std::size_t>(sortColumn_)].read;
    std::ranges::stable_sort(locks_, {},
                             [&](const LockStatRow& row) { return descending_ ? -read(row) : read(row); });

    QList<QVariantMap> rows;
    for (const LockStatRow& lock : locks_) {
        QStringList cells;
        for (const LockStatColumn& column : lockStatColumns()) {
            cells << qs(formatValue(column.read(lock), column.isTime ? Unit::Microseconds : Unit::Count));
        }
        rows.append({{"name", qs(lock.name)}, {"cells", cells}, {"sites", describeSites(lock)}});
    }
    rows_.assign(rows);
}

void LockTable::sortBy(int column) {
    if (column < 0 || column >= columns_.count()) return;
    descending_ = column != sortColumn_ || !descending_;
    sortColumn_ = column;
    show(locks_);
    emit sorted();
}

} // namespace lockstep::ui
