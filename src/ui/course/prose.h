#pragma once

#include <QColor>
#include <QString>

#include "course/course.h"

namespace lockstep::ui {

// Rich text for a course's Markdown. It is written afresh from the parsed text, so no tag, image or script of
// the author's gets through. The first mention of each term links to "term:NAME".
QString richTextOf(const QString& markdown, const std::vector<course::Term>& glossary, const QColor& ink,
                   const QColor& codeInk);

} // namespace lockstep::ui
