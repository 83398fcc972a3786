#pragma once

#include <QObject>

#include <vector>

#include "base/lock_stat.h"
#include "ui/controls/rows.h"

namespace lockstep::ui {

// lock_stat rows as text, sortable by any column.
class LockTable : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Each monitor has one")
    Q_PROPERTY(lockstep::ui::Rows* columns READ columns CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* rows READ rows CONSTANT)
    Q_PROPERTY(int sortColumn MEMBER sortColumn_ NOTIFY sorted)
    Q_PROPERTY(bool descending MEMBER descending_ NOTIFY sorted)

public:
    explicit LockTable(QObject* parent = nullptr);

    Rows* columns() { return &columns_; }
    Rows* rows() { return &rows_; }
    void show(std::vector<LockStatRow> locks);

    // Choosing the same column again turns the order round.
    Q_INVOKABLE void sortBy(int column);

signals:
    void sorted();

private:
    Rows columns_{"heading", "upper", "lower", "meaning"};
    Rows rows_{"name", "cells", "sites"};
    std::vector<LockStatRow> locks_;
    int sortColumn_ = 1; // contentions, as in the kernel
    bool descending_ = true;
};

} // namespace lockstep::ui
