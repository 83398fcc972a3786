#include "ui/plot/exporter.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QPointer>
#include <QSvgGenerator>

#include <algorithm>

#include "base/input_error.h"
#include "base/log.h"
#include "base/text_file.h"
#include "ui/common/box.h"
#include "ui/common/file_dialog.h"
#include "ui/plot/plot_item.h"

namespace lockstep::ui {
namespace {

constexpr int kDotsPerInch = 96;      // so that a font's pixels are the same size as the item's
constexpr double kLeastPixels = 2000; // across a PNG: enough for a slide

void paintText(QPainter& painter, const QQuickItem& item) {
    const auto padding = [&item](const char* side) { return item.property(side).toDouble(); };
    const QRectF area = item.boundingRect().adjusted(padding("leftPadding"), padding("topPadding"),
                                                     -padding("rightPadding"), -padding("bottomPadding"));
    auto font = item.property("font").value<QFont>();
    auto text = item.property("text").toString();
    int flags = item.property("horizontalAlignment").toInt() | item.property("verticalAlignment").toInt();
    if (item.property("lineCount").toInt() > 1) {
        flags |= Qt::TextWordWrap;
    } else if (item.property("truncated").toBool()) {
        text = QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width());
    } else if (const double wide = item.property("contentWidth").toDouble();
               QFontMetricsF(font).horizontalAdvance(text) > 1.04 * wide + 1 && font.pixelSize() > 0) {
        // It was shrunk to fit.
        font.setPixelSize(
            std::max(1, qFloor(font.pixelSize() * wide / QFontMetricsF(font).horizontalAdvance(text))));
    }
    painter.setFont(font);
    painter.setPen(item.property("color").value<QColor>());
    painter.drawText(area, flags | Qt::TextDontClip, text);
}

void paintShape(QPainter& painter, const QQuickItem& item) {
    const auto fill = item.property("color").value<QColor>();
    const auto outline = item.property("outline").value<QColor>();
    const double radius = std::min({item.property("radius").toDouble(), item.width() / 2, item.height() / 2});
    painter.setPen(outline.isValid() && outline.alpha() > 0
                       ? QPen(outline, item.property("outlineWidth").toDouble())
                       : QPen(Qt::NoPen));
    painter.setBrush(fill.alpha() > 0 ? QBrush(fill) : QBrush());
    painter.drawRoundedRect(item.boundingRect(), radius, radius);
}

void paintChildren(QPainter& painter, QQuickItem& parent) {
    QList<QQuickItem*> children = parent.childItems();
    std::ranges::stable_sort(children, {}, &QQuickItem::z);
    for (QQuickItem* item : children) {
        if (!item->isVisible() || item->property("exported") == QVariant(false)) continue;
        painter.save();
        painter.setTransform(item->itemTransform(&parent, nullptr), true);
        painter.setOpacity(painter.opacity() * item->opacity());
        if (item->clip()) painter.setClipRect(item->boundingRect(), Qt::IntersectClip);
        painter.save();
        if (auto* plot = qobject_cast<PlotItem*>(item)) {
            plot->paintAfresh(painter);
        } else if (auto* painted = qobject_cast<QQuickPaintedItem*>(item)) {
            painted->paint(&painter);
        } else if (item->inherits("QQuickText")) {
            paintText(painter, *item);
        } else if (item->inherits("QQuickRectangle") || qobject_cast<Box*>(item) != nullptr) {
            paintShape(painter, *item);
        }
        painter.restore();
        paintChildren(painter, *item);
        painter.restore();
    }
}

QString writePicture(const QString& path, const QByteArray& bytes) {
    try {
        saveAtomically(path.toStdString(), {bytes.constData(), static_cast<std::size_t>(bytes.size())});
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

QByteArray Exporter::render(const QString& suffix) const {
    const QSize size = subject_->size().toSize().expandedTo({1, 1});
    const auto paintOn = [&](QPaintDevice& device) {
        PlotItem::withPainter(device, [&](QPainter& painter) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.fillRect(QRect({}, size), ink_->paper);
            paintChildren(painter, *subject_);
        });
    };
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (suffix == "png") {
        const int scale = std::clamp(qCeil(kLeastPixels / size.width()), 2, 8);
        QImage image(size * scale, QImage::Format_RGB32);
        image.setDevicePixelRatio(scale);
        paintOn(image);
        image.save(&buffer, "PNG");
    } else if (suffix == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(kDotsPerInch);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(title_.toHtmlEscaped()); // Qt 6.4 writes it as it is
        svg.setDescription("Drawn by Lockstep");
        paintOn(svg);
    } else if (suffix == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(kDotsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(size) / kDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(title_);
        pdf.setCreator("Lockstep");
        paintOn(pdf);
    }
    return buffer.data();
}

QString Exporter::save(const QString& path) {
    const QByteArray bytes = render(QFileInfo(path).suffix().toLower());
    if (bytes.isEmpty()) return "Could not save '" + path + "': end its name in .png, .svg or .pdf.";
    return writePicture(path, bytes);
}

void Exporter::askAndSave(const QString& suffix) {
    QMap<QString, QByteArray> pictures; // the user may type another suffix
    for (const char* each : {"png", "svg", "pdf"}) pictures[each] = render(each);
    askWhereToSave(
        "Export the plot", title_, suffix, [self = QPointer(this), pictures, suffix](const QString& path) {
            const QString error =
                writePicture(path, pictures.value(QFileInfo(path).suffix().toLower(), pictures[suffix]));
            if (error.isEmpty()) return;
            log::error(error.toStdString());
            if (!self.isNull()) emit self->failed(error);
        });
}

} // namespace lockstep::ui
