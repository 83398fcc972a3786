#pragma once

#include <QtQml/qqmlregistration.h>
#include <QAbstractListModel>

namespace lockstep::ui {

// A list model that is handed its whole contents and reports only what changed, so that delegates live on
// and can animate. The first role identifies a row.
//
// Roles are strings, so the compiler cannot catch a misspelt one. Each is a warning instead, which fails the
// window's tests. Qt warns in the same way of a delegate's required property that is no role.
class Rows : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Views make their own rows")
    Q_PROPERTY(int count READ count NOTIFY countChanged)

public:
    Rows(std::initializer_list<const char*> roles);

    // Each row has a value for every role, and no other key.
    void assign(const QList<QVariantMap>& rows);

    // Reads a row that is being made for this model.
    [[nodiscard]] QVariant valueIn(const QVariantMap& row, const QString& role) const;

    [[nodiscard]] int count() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : count();
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void countChanged();

private:
    void checkKeys(const QVariantMap& row) const;
    void complain(const QString& mistake) const;
    void update(int row, const QVariantMap& values);

    QStringList roles_;
    QStringList sortedRoles_; // in the order of a row's keys
    QList<QVariantMap> rows_;
};

} // namespace lockstep::ui
