#include "ui/course/prose.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>

#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

class Typesetter {
public:
    Typesetter(const std::vector<course::Term>& glossary, const QColor& ink, const QColor& codeInk)
        : ink_(ink.name()), codeInk_(codeInk.name()) {
        QStringList names;
        for (const course::Term& term : glossary) {
            for (const QString& name : qs(term.names)) {
                names << QRegularExpression::escape(name);
                termOf_[name.toLower()] = qs(term.names[0]);
            }
        }
        std::ranges::sort(names, std::greater(), &QString::size);
        if (!names.isEmpty())
            terms_ = QRegularExpression("(?<![\\w-])(" + names.join('|') + ")s?(?![\\w-])",
                                        QRegularExpression::CaseInsensitiveOption);
    }

    QString block(const QTextBlock& block) {
        const QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence) ||
                            format.hasProperty(QTextFormat::BlockCodeLanguage);
        QString text;
        for (auto part = block.begin(); !part.atEnd(); ++part)
            text += isCode ? code(part.fragment().text()) : fragment(part.fragment());
        if (format.headingLevel() > 0) text = "<b>" + text + "</b>";
        const int gap = block.blockNumber() == 0 || (std::exchange(afterCode_, isCode) && isCode) ? 0 : 9;
        QString style = QStringLiteral("margin: %1px 0 0 0;").arg(gap);
        if (isCode) style += "white-space: pre-wrap; margin-left: 8px;";
        if (const QTextList* list = block.textList()) {
            const bool numbered = list->format().style() == QTextListFormat::ListDecimal;
            text = (numbered ? QString::number(list->itemNumber(block) + 1) + "." : "•") + "&nbsp;" + text;
            style += "margin-left: 14px; text-indent: -12px; margin-top: 4px;";
        }
        return "<p style=\"" + style + "\">" + text + "</p>";
    }

private:
    [[nodiscard]] QString code(QString text) const {
        // Or the font would make one sign of -> and its like, and a line might break inside it.
        static const QRegularExpression kJoint(R"((?<=[-+<>=!&|*/])(?=[-+<>=!&|*/]))");
        text.replace(kJoint, QStringLiteral("\u200c\u2060"));
        return "<span style=\"font-family: 'JetBrains Mono'; color: " + codeInk_ + "\">" +
               text.toHtmlEscaped() + "</span>";
    }

    [[nodiscard]] QString link(const QString& target, const QString& html) const {
        return "<a href=\"" + target.toHtmlEscaped() + "\" style=\"color: " + ink_ + "\">" + html + "</a>";
    }

    QString fragment(const QTextFragment& part) {
        const QTextCharFormat look = part.charFormat();
        if (look.isImageFormat()) return "[picture]";
        QString html;
        if (look.fontFixedPitch() || look.hasProperty(QTextFormat::FontFamilies)) {
            html = code(part.text());
        } else {
            html = look.isAnchor() ? part.text().toHtmlEscaped() : withTerms(part.text());
        }
        if (look.isAnchor()) html = link(look.anchorHref(), html);
        if (look.fontItalic() || look.fontUnderline()) html = look.isAnchor() ? html : "<i>" + html + "</i>";
        return look.fontWeight() >= QFont::Bold ? "<b>" + html + "</b>" : html;
    }

    QString withTerms(const QString& text) {
        QString html;
        qsizetype done = 0;
        for (auto matches = terms_.globalMatch(text); !termOf_.isEmpty() && matches.hasNext();) {
            const QRegularExpressionMatch match = matches.next();
            const QString term = termOf_.value(match.captured(1).toLower());
            if (linked_.contains(term)) continue;
            linked_ << term;
            html += text.mid(done, match.capturedStart() - done).toHtmlEscaped() +
                    link("term:" + term, match.captured().toHtmlEscaped());
            done = match.capturedEnd();
        }
        return html + text.mid(done).toHtmlEscaped();
    }

    QString ink_, codeInk_;
    QRegularExpression terms_;
    QHash<QString, QString> termOf_;
    QStringList linked_;
    bool afterCode_ = false;
};

} // namespace

QString richTextOf(const QString& markdown, const std::vector<course::Term>& glossary, const QColor& ink,
                   const QColor& codeInk) {
    QTextDocument parsed; // never laid out, so it loads nothing
    parsed.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectCommonMark) |
                                     QTextDocument::MarkdownNoHTML);
    Typesetter typesetter(glossary, ink, codeInk);
    QString html;
    for (QTextBlock block = parsed.begin(); block.isValid(); block = block.next())
        html += typesetter.block(block);
    return html;
}

} // namespace lockstep::ui
