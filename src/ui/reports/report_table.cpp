#include "ui/reports/report_table.h"

#include <algorithm>
#include <numeric>

#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

constexpr int kCellsRole = Qt::UserRole;
constexpr int kShareRole = Qt::UserRole + 1;
constexpr std::size_t kMeasuredRows = 500;

template <class Key>
void sortRows(std::vector<std::size_t>& order, const std::function<Key(std::size_t)>& keyOf,
              bool descending) {
    std::vector<Key> keys;
    keys.reserve(order.size());
    for (std::size_t row = 0; row < order.size(); ++row) keys.push_back(keyOf(row));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
        return descending ? keys[b] < keys[a] : keys[a] < keys[b];
    });
}

} // namespace

void ReportTable::show(reports::Table table) {
    beginResetModel();
    table_ = std::move(table);
    order_.resize(table_.rows);
    std::iota(order_.begin(), order_.end(), 0);
    sortColumn_ = -1;
    current_ = order_.empty() ? -1 : 0;
    const auto lead = std::ranges::find(table_.columns, true, &reports::Table::Column::lead);
    barred_ = lead == table_.columns.end() ? nullptr : &*lead;
    findLargest();
    describeColumns();
    endResetModel();
    emit changed();
    emit currentChanged();
}

void ReportTable::describeColumns() {
    QList<QVariantMap> rows;
    letters_.clear();
    numeric_.clear();
    for (const auto& column : table_.columns) {
        qsizetype letters = 0;
        for (std::size_t row = 0; row < std::min(table_.rows, kMeasuredRows); ++row)
            letters = std::max(letters, qs(column.text(row)).size());
        letters_ << letters;
        numeric_ << static_cast<bool>(column.number);
        rows.append(
            {{"place", rows.size()}, {"heading", qs(column.heading)}, {"meaning", qs(column.meaning)}});
    }
    fit(room_, fontSize_);
    columns_.assign(rows);
}

void ReportTable::fit(double room, int fontSize) {
    constexpr double kLeastForWords = 170;
    room_ = room;
    fontSize_ = fontSize;
    widths_.clear();
    double give = 0;
    for (const auto& column : table_.columns) {
        const std::size_t hyphen = crowded() ? column.heading.find('-') : std::string::npos;
        const std::size_t heading = hyphen == std::string::npos
                                        ? column.heading.size()
                                        : std::max(hyphen, column.heading.size() - hyphen);
        const auto letters = static_cast<double>(letters_[widths_.size()]);
        widths_ << std::max(static_cast<double>(heading) * 0.5, letters * (column.number ? 0.55 : 0.605)) *
                           fontSize +
                       (column.number ? 11 : 18);
        give += column.number ? 0 : std::max(0.0, widths_.back() - kLeastForWords);
    }
    const double spare = room - std::reduce(widths_.begin(), widths_.end());
    for (qsizetype at = 0; at < widths_.size(); ++at) {
        if (spare >= 0) {
            widths_[at] += spare / static_cast<double>(widths_.size());
        } else if (!numeric_[at] && widths_[at] > kLeastForWords) {
            widths_[at] -= (widths_[at] - kLeastForWords) * std::min(1.0, -spare / give);
        }
        widths_[at] = std::floor(widths_[at]);
    }
    totalWidth_ = std::reduce(widths_.begin(), widths_.end());
    emit fitted();
}

void ReportTable::findLargest() {
    largest_ = 0;
    for (std::size_t row = 0; barred_ != nullptr && row < table_.rows; ++row)
        largest_ = std::fmax(largest_, barred_->number(row));
}

void ReportTable::setCurrent(int row) {
    if (row == current_ || row < 0 || row >= count()) return;
    current_ = row;
    emit currentChanged();
}

std::optional<std::size_t> ReportTable::chosen() const {
    return current_ < 0 ? std::nullopt : std::optional(order_[static_cast<std::size_t>(current_)]);
}

void ReportTable::sortBy(int column) {
    if (column < 0 || column >= std::ssize(table_.columns)) return;
    const auto& by = table_.columns[static_cast<std::size_t>(column)];
    descending_ = column == sortColumn_ ? !descending_ : static_cast<bool>(by.number);
    sortColumn_ = column;

    beginResetModel();
    if (by.number) {
        // A row without the figure goes last, either way.
        const double last = (descending_ ? -1 : 1) * std::numeric_limits<double>::infinity();
        sortRows<double>(
            order_, [&](std::size_t row) { return reports::present(by.number(row)) ? by.number(row) : last; },
            descending_);
        if (barred_ != nullptr) barred_ = &by;
        findLargest();
    } else {
        sortRows(order_, by.text, descending_);
    }
    current_ = order_.empty() ? -1 : 0;
    endResetModel();
    emit changed();
    emit currentChanged();
}

QString ReportTable::cell(int row, int column) const {
    if (row < 0 || row >= count() || column < 0 || column >= std::ssize(table_.columns)) return {};
    return qs(table_.columns[static_cast<std::size_t>(column)].text(order_[static_cast<std::size_t>(row)]));
}

QVariant ReportTable::data(const QModelIndex& index, int role) const {
    if (index.row() < 0 || index.row() >= count()) return {};
    if (role == kShareRole) {
        const double share =
            largest_ > 0 ? barred_->number(order_[static_cast<std::size_t>(index.row())]) / largest_ : 0;
        return reports::present(share) ? share : 0.0;
    }
    QStringList cells;
    for (int column = 0; column < std::ssize(table_.columns); ++column) cells << cell(index.row(), column);
    return cells;
}

QHash<int, QByteArray> ReportTable::roleNames() const {
    return {{kCellsRole, "cells"}, {kShareRole, "share"}};
}

} // namespace lockstep::ui
