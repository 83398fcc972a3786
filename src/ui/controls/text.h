#pragma once

#include <QStringList>

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::ui {

inline QString qs(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline QStringList qs(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts) list << qs(text);
    return list;
}

} // namespace lockstep::ui
