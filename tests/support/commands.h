#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <sstream>

#include "cli/command_line.h"

namespace lockstep::test {

struct Output {
    int status = -1; // -1: it asked for the window
    QString text;

    [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(text.toUtf8()).object(); }
};

// The words of `line`, and then `last`, which may hold spaces.
inline Output call(const QString& line, const QStringList& last = {}) {
    std::vector<std::string> arguments;
    for (const QString& word : line.split(' ', Qt::SkipEmptyParts) + last)
        arguments.push_back(word.toStdString());
    std::ostringstream out;
    const auto result = cli::dispatch(arguments, out);
    const int* status = std::get_if<int>(&result);
    return {status == nullptr ? -1 : *status, QString::fromStdString(out.str())};
}

inline QStringList column(const QJsonValue& rows, const char* key) {
    QStringList values;
    for (const auto& row : rows.toArray()) values << row.toObject()[key].toString();
    return values;
}

} // namespace lockstep::test
