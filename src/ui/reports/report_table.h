#pragma once

#include <QStringList>

#include "reports/table.h"
#include "ui/controls/rows.h"

namespace lockstep::ui {

// A sortable table that makes only the cells on screen, since a report can have a million rows.
class ReportTable : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The reports page has them")
    Q_PROPERTY(lockstep::ui::Rows* columns READ columns CONSTANT)
    Q_PROPERTY(QList<double> widths MEMBER widths_ NOTIFY fitted)
    Q_PROPERTY(QList<bool> numeric MEMBER numeric_ NOTIFY fitted)
    Q_PROPERTY(double totalWidth MEMBER totalWidth_ NOTIFY fitted)
    Q_PROPERTY(bool crowded READ crowded NOTIFY changed) // so that headings break at their hyphen
    Q_PROPERTY(int count READ count NOTIFY changed)
    Q_PROPERTY(int sortColumn MEMBER sortColumn_ NOTIFY changed) // -1 in the report's own order
    Q_PROPERTY(bool descending MEMBER descending_ NOTIFY changed)
    Q_PROPERTY(int current READ current WRITE setCurrent NOTIFY currentChanged)

public:
    explicit ReportTable(QObject* parent) : QAbstractListModel(parent) {}

    void show(reports::Table table);

    Rows* columns() { return &columns_; }
    [[nodiscard]] int count() const { return static_cast<int>(order_.size()); }
    [[nodiscard]] int current() const { return current_; }
    void setCurrent(int row);
    [[nodiscard]] std::optional<std::size_t> chosen() const; // the current row's place in the Table

    [[nodiscard]] bool crowded() const { return table_.columns.size() > 10; }

    // Words give way before numbers do. If that is not enough, the columns are wider than `room`.
    Q_INVOKABLE void fit(double room, int fontSize);

    // Choosing the same column again turns the order round.
    Q_INVOKABLE void sortBy(int column);
    Q_INVOKABLE [[nodiscard]] QString cell(int row, int column) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : count();
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void changed();
    void currentChanged();
    void fitted();

private:
    void describeColumns();
    void findLargest();

    reports::Table table_;
    std::vector<std::size_t> order_;
    Rows columns_{"place", "heading", "meaning"};
    QList<qsizetype> letters_; // in each column's longest cell
    QList<double> widths_;
    QList<bool> numeric_;
    double room_ = 0;
    int fontSize_ = 0;
    double totalWidth_ = 0;
    int sortColumn_ = -1;
    bool descending_ = true;
    int current_ = -1;
    const reports::Table::Column* barred_ = nullptr; // the column that each row's bar shows
    double largest_ = 0;
};

} // namespace lockstep::ui
