#include "ui/controls/rows.h"

#include <algorithm>

namespace lockstep::ui {

Rows::Rows(std::initializer_list<const char*> roles)
    : roles_(roles.begin(), roles.end()), sortedRoles_(roles_) {
    sortedRoles_.sort();
}

void Rows::complain(const QString& mistake) const {
    qWarning("Rows {%s}: %s", qUtf8Printable(roles_.join(", ")), qUtf8Printable(mistake));
}

void Rows::checkKeys(const QVariantMap& row) const {
    if (std::equal(row.keyBegin(), row.keyEnd(), sortedRoles_.begin(), sortedRoles_.end())) return;
    for (const QString& key : row.keys()) {
        if (!roles_.contains(key)) complain("a row has the key '" + key + "', which is no role");
    }
    for (const QString& role : roles_) {
        if (!row.contains(role)) complain("a row has no value for '" + role + "'");
    }
}

QVariant Rows::valueIn(const QVariantMap& row, const QString& role) const {
    if (!roles_.contains(role)) complain("there is no role '" + role + "'");
    return row.value(role);
}

void Rows::assign(const QList<QVariantMap>& rows) {
    const int before = count();
    const QString& key = roles_.front();
    const auto remove = [this](int first, int last) {
        beginRemoveRows({}, first, last);
        rows_.remove(first, last - first + 1);
        endRemoveRows();
    };

    for (int row = 0; row < rows.size(); ++row) {
        checkKeys(rows[row]);
        const auto same = [&](const QVariantMap& old) { return old[key] == rows[row][key]; };
        const auto found =
            static_cast<int>(std::find_if(rows_.begin() + row, rows_.end(), same) - rows_.begin());
        if (found == count()) {
            beginInsertRows({}, row, row);
            rows_.insert(row, rows[row]);
            endInsertRows();
        } else {
            if (found > row) remove(row, found - 1);
            update(row, rows[row]);
        }
    }
    if (count() > rows.size()) remove(static_cast<int>(rows.size()), count() - 1);
    if (count() != before) emit countChanged();
}

void Rows::update(int row, const QVariantMap& values) {
    QList<int> changed;
    for (int role = 0; role < roles_.size(); ++role) {
        if (rows_[row].value(roles_[role]) != values.value(roles_[role])) changed.append(Qt::UserRole + role);
    }
    if (changed.isEmpty()) return;
    rows_[row] = values;
    emit dataChanged(index(row), index(row), changed);
}

QVariant Rows::data(const QModelIndex& index, int role) const {
    if (role < Qt::UserRole) return {}; // any view may ask for Qt's own roles
    if (role - Qt::UserRole >= roles_.size()) complain("there is no role " + QString::number(role));
    return rows_.value(index.row()).value(roles_.value(role - Qt::UserRole));
}

QHash<int, QByteArray> Rows::roleNames() const {
    QHash<int, QByteArray> names;
    for (int role = 0; role < roles_.size(); ++role) names[Qt::UserRole + role] = roles_[role].toUtf8();
    return names;
}

} // namespace lockstep::ui
