#pragma once

#include <QFile>
#include <QString>

#include "course/markdown_tree.h"

namespace lockstep::ui {

// resources/guides/LAB.md is cut into sections by lines of the form "# name". Returns that section's
// Markdown, or nothing if there is none.
inline QString guideSection(const QString& lab, const QString& name) {
    QFile file(":/qt/qml/Lockstep/guides/" + lab + ".md");
    if (!file.open(QIODevice::ReadOnly)) return {};
    return QString::fromStdString(course::textUnder(name.toStdString(), file.readAll().toStdString()));
}

} // namespace lockstep::ui
