#include "ui/course/prose.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImageReader>
#include <QPainter>
#include <QRegularExpression>

#include <utility>

#include "course/markdown_tree.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

using course::MarkdownNode;

// An <img> that holds its own pixels, so that showing it loads nothing. Empty if the bytes are damaged.
QString imageTag(const std::string& bytes, int mostWidth) {
    QByteArray given = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer file(&given);
    QImageReader reader(&file);
    reader.setAutoTransform(true);
    const QImage whole = reader.read();
    if (whole.isNull()) return {};

    // Scaled here, since rich text would do it coarsely.
    const int width = mostWidth > 0 ? std::min(mostWidth, whole.width()) : whole.width();
    const int height = std::max(1, qRound(static_cast<double>(whole.height()) * width / whole.width()));
    const QSize pixels = (QSize(width, height) * qGuiApp->devicePixelRatio()).boundedTo(whole.size());
    QImage shown(pixels, QImage::Format_RGB32);
    shown.fill(Qt::white); // a drawing with no background of its own expects paper
    QPainter(&shown).drawImage(shown.rect(),
                               whole.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));

    QBuffer png;
    shown.save(&png, "png", 80); // packed lightly, for speed
    return QStringLiteral(R"(<img width="%1" height="%2" src="data:image/png;base64,%3">)")
        .arg(QString::number(width), QString::number(height), QString::fromLatin1(png.data().toBase64()));
}

class Typesetter {
    Q_DECLARE_TR_FUNCTIONS(Typesetter)

public:
    Typesetter(const std::vector<course::Term>& glossary, const QColor& ink, const QColor& codeInk,
               PictureSetting pictures)
        : ink_(ink), codeInk_(codeInk), pictures_(std::move(pictures)) {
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

    QString htmlOf(const MarkdownNode& node) {
        using enum MarkdownNode::Kind;
        switch (node.kind) {
            case Document:
            case Item:
            case Row:
            case Cell: return inside(node);
            case Heading: return paragraph("<b>" + inside(node) + "</b>");
            case Paragraph: return paragraph(inside(node));
            case Quote: return indented(node);
            case Rule: return paragraph("&nbsp;");
            case Bullets:
            case Numbers: return list(node);
            case FencedCode:
            case IndentedCode: return codeBlock(node);
            case Table: return table(node);
            case Text: return inLink_ ? qs(node.text).toHtmlEscaped() : withTerms(qs(node.text));
            case LineBreak: return "<br>";
            case Code: return code(qs(node.text));
            case Emphasis: return "<i>" + inside(node) + "</i>";
            case Strong: return "<b>" + inside(node) + "</b>";
            case Link: return authorsLink(node);
            case Picture: return picture(node);
        }
        return {};
    }

private:
    static constexpr int kGap = 9;
    static constexpr int kItemGap = 4;
    static constexpr int kIndent = 14;
    static constexpr int kCodeIndent = 8;
    static constexpr int kCellPadding = 4;

    QString inside(const MarkdownNode& node) {
        QString html;
        for (const MarkdownNode& child : node.children) html += htmlOf(child);
        return html;
    }

    int gapAbove() { return std::exchange(atTop_, false) ? 0 : kGap; }

    QString paragraph(const QString& html) {
        const int gap = gapAbove();
        const QString mark = std::exchange(itemMark_, {});
        return QStringLiteral(R"(<p style="margin: %1px 0 0 %2px; text-indent: %3px;">)")
                   .arg(mark.isEmpty() ? gap : kItemGap)
                   .arg(margin_)
                   .arg(mark.isEmpty() ? 0 : 2 - kIndent) +
               mark + html + "</p>";
    }

    QString indented(const MarkdownNode& node) {
        margin_ += kIndent;
        QString html = inside(node);
        margin_ -= kIndent;
        return html;
    }

    QString list(const MarkdownNode& node) {
        QString html;
        int number = node.number;
        for (const MarkdownNode& item : node.children) {
            itemMark_ =
                (node.kind == MarkdownNode::Kind::Numbers ? QString::number(number++) + "." : "•") + "&nbsp;";
            html += indented(item);
        }
        itemMark_.clear();
        return html;
    }

    QString codeBlock(const MarkdownNode& node) {
        QStringList lines;
        for (const std::string_view line : course::linesOf(node.text)) lines << code(qs(line));
        return QStringLiteral(R"(<p style="margin: %1px 0 0 %2px; white-space: pre-wrap;">)")
                   .arg(gapAbove())
                   .arg(margin_ + kCodeIndent) +
               lines.join("<br>") + "</p>";
    }

    QString table(const MarkdownNode& node) {
        const int columns =
            node.children.empty() ? 1 : std::max(1, static_cast<int>(node.children[0].children.size()));
        const int wholeWidth = pictures_.width;
        if (wholeWidth > 0)
            pictures_.width = std::max(1, (wholeWidth - margin_) / columns - 3 * kCellPadding);
        QString rows;
        for (const MarkdownNode& row : node.children) {
            const QString tag = rows.isEmpty() ? "th" : "td";
            rows += "<tr>";
            for (const MarkdownNode& cell : row.children)
                rows += QStringLiteral(R"(<%1 align="%2">%3</%1>)").arg(tag, qs(cell.info), inside(cell));
            rows += "</tr>";
        }
        pictures_.width = wholeWidth;
        QColor rule = ink_;
        rule.setAlphaF(0.1F);
        return QStringLiteral(
                   R"(<table border="1" cellspacing="0" cellpadding="%1" style="margin: %2px 0 0 %3px; )"
                   R"(border-collapse: collapse; border-style: solid; border-color: %4;">)")
                   .arg(kCellPadding)
                   .arg(gapAbove())
                   .arg(margin_)
                   .arg(rule.name(QColor::HexArgb)) +
               rows + "</table>";
    }

    QString authorsLink(const MarkdownNode& node) {
        inLink_ = true;
        const QString html = inside(node);
        inLink_ = false;
        return link(qs(node.info), html);
    }

    [[nodiscard]] QString picture(const MarkdownNode& node) const {
        const std::string* bytes = pictures_.find(node.info);
        QString tag = bytes == nullptr ? QString() : imageTag(*bytes, pictures_.width - margin_);
        if (!tag.isEmpty()) return tag;
        QString description;
        for (const MarkdownNode& child : node.children) description += qs(child.plainText());
        return (description.isEmpty() ? tr("[picture]") : tr("[picture: %1]").arg(description))
            .toHtmlEscaped();
    }

    [[nodiscard]] QString code(QString text) const {
        // Or the font would make one sign of -> and its like, and a line might break inside it.
        static const QRegularExpression kJoint(R"((?<=[-+<>=!&|*/])(?=[-+<>=!&|*/]))");
        text.replace(kJoint, QStringLiteral("\u200c\u2060"));
        return "<span style=\"font-family: 'JetBrains Mono'; color: " + codeInk_.name() + "\">" +
               text.toHtmlEscaped() + "</span>";
    }

    [[nodiscard]] QString link(const QString& target, const QString& html) const {
        return "<a href=\"" + target.toHtmlEscaped() + "\" style=\"color: " + ink_.name() + "\">" + html +
               "</a>";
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

    QColor ink_, codeInk_;
    PictureSetting pictures_;
    QRegularExpression terms_;
    QHash<QString, QString> termOf_;
    QStringList linked_;
    QString itemMark_; // for the next paragraph
    int margin_ = 0;
    bool atTop_ = true;
    bool inLink_ = false;
};

} // namespace

QString richTextOf(const QString& markdown, const std::vector<course::Term>& glossary, const QColor& ink,
                   const QColor& codeInk, const PictureSetting& pictures) {
    return Typesetter(glossary, ink, codeInk, pictures).htmlOf(course::parseMarkdown(markdown.toStdString()));
}

QString plainTextOf(const std::string& markdown) {
    return qs(course::parseMarkdown(markdown).plainText()).simplified();
}

QString firstParagraphOf(const std::string& markdown) {
    for (const MarkdownNode& block : course::parseMarkdown(markdown).children) {
        QString text = qs(block.plainText()).simplified();
        if (!text.isEmpty()) return text;
    }
    return {};
}

} // namespace lockstep::ui
