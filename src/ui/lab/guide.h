#pragma once

#include <QFile>
#include <QStringList>

namespace lockstep::ui {

// resources/guides/LAB.md is cut into sections by lines of the form "# name". Returns that section's
// Markdown, or nothing if there is none.
inline QString guideSection(const QString& lab, const QString& name) {
    QFile file(":/qt/qml/Lockstep/guides/" + lab + ".md");
    if (!file.open(QIODevice::ReadOnly)) return {};
    for (const QString& section : ("\n" + QString::fromUtf8(file.readAll())).split("\n# ")) {
        if (section.startsWith(name + "\n")) return section.mid(name.size()).trimmed();
    }
    return {};
}

} // namespace lockstep::ui
