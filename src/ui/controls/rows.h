#pragma once

#include <QtQml/qqmlregistration.h>
#include <QAbstractListModel>

namespace lockstep::ui {

// A list model that is handed its whole contents and reports only what changed, so that delegates live on
// and can animate. The first role identifies a row.
class Rows : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Views make their own rows")
    Q_PROPERTY(int count READ count NOTIFY countChanged)

public:
    Rows(std::initializer_list<const char*> roles);

    void assign(const QList<QVariantMap>& rows);

    [[nodiscard]] int count() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : count();
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void countChanged();

private:
    void update(int row, const QVariantMap& values);

    QStringList roles_;
    QList<QVariantMap> rows_;
};

} // namespace lockstep::ui
