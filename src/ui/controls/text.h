#pragma once

#include <QStringList>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.h"

namespace lockstep::ui {

inline QString qs(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline QStringList qs(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts) list << qs(text);
    return list;
}

// counted(1200, tr("%1 page"), tr("%1 pages")) is "1,200 pages". Qt's own %n would need a translation
// file even for English, and does not group the digits.
inline QString counted(std::integral auto count, const QString& one, const QString& many) {
    const auto number = static_cast<std::int64_t>(count);
    return (number == 1 || number == -1 ? one : many).arg(qs(withCommas(number)));
}

} // namespace lockstep::ui
