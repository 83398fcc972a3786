#pragma once

#include <QColor>
#include <QString>

#include <functional>

#include "course/course.h"

namespace lockstep::ui {

struct PictureSetting {
    int width = 0;                                                      // that a picture must fit; 0 for any
    std::function<const std::string*(const std::string& address)> find; // its bytes, or null
};

// Rich text for a course's Markdown. It is written afresh from the parsed text, so no tag, address or script
// of the author's gets through. The first mention of each term links to "term:NAME".
QString richTextOf(const QString& markdown, const std::vector<course::Term>& glossary, const QColor& ink,
                   const QColor& codeInk, const PictureSetting& pictures);

// For a card or a hint, which show no markup.
QString plainTextOf(const std::string& markdown);
QString firstParagraphOf(const std::string& markdown);

} // namespace lockstep::ui
