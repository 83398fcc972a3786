#include "ui/plot/exporter.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QPointer>
#include <QSvgGenerator>

#include <algorithm>

#include "base/input_error.h"
#include "base/log.h"
#include "base/text_file.h"
#include "ui/controls/file_dialog.h"
#include "ui/plot/item_painter.h"
#include "ui/plot/plot_item.h"

namespace lockstep::ui {
namespace {

constexpr int kDotsPerInch = 96;      // so that a font's pixels are the same size as the item's
constexpr double kLeastPixels = 2000; // across a PNG: enough for a slide

QString writePicture(const QString& path, const QByteArray& bytes) {
    try {
        saveAtomically(path.toStdString(), {bytes.constData(), static_cast<std::size_t>(bytes.size())});
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

QSize Exporter::size() const {
    return subject_->size().toSize().expandedTo({1, 1}) + QSize(2 * margin_, 2 * margin_);
}

void Exporter::paintOn(QPaintDevice& device) const {
    PlotItem::withPainter(device, [this](QPainter& painter) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRect({}, size()), ink_->paper);
        painter.translate(margin_, margin_);
        paintChildren(painter, *subject_);
    });
}

QImage Exporter::image() const {
    const int scale = std::clamp(qCeil(kLeastPixels / size().width()), 2, 8);
    QImage image(size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    paintOn(image);
    image.setDevicePixelRatio(1);
    return image;
}

void Exporter::copy() const {
    QGuiApplication::clipboard()->setImage(image());
}

QByteArray Exporter::render(const QString& suffix) const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (suffix == "png") {
        image().save(&buffer, "PNG");
    } else if (suffix == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(kDotsPerInch);
        svg.setSize(size());
        svg.setViewBox(QRect({}, size()));
        svg.setTitle(title_.toHtmlEscaped()); // Qt 6.4 writes it as it is
        svg.setDescription(tr("Drawn by Lockstep"));
        paintOn(svg);
    } else if (suffix == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(kDotsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(size()) / kDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(title_);
        pdf.setCreator("Lockstep");
        paintOn(pdf);
    }
    return buffer.data();
}

QString Exporter::save(const QString& path) {
    const QByteArray bytes = render(QFileInfo(path).suffix().toLower());
    if (bytes.isEmpty()) return tr("Could not save '%1': end its name in .png, .svg or .pdf.").arg(path);
    return writePicture(path, bytes);
}

void Exporter::askAndSave(const QString& suffix) {
    QMap<QString, QByteArray> pictures; // the user may type another suffix
    for (const char* each : {"png", "svg", "pdf"}) pictures[each] = render(each);
    askWhereToSave(tr("Export the picture"), title_, suffix,
                   [self = QPointer(this), pictures, suffix](const QString& path) {
                       const QString error = writePicture(
                           path, pictures.value(QFileInfo(path).suffix().toLower(), pictures[suffix]));
                       if (error.isEmpty()) return;
                       log::error(error.toStdString());
                       if (!self.isNull()) emit self->failed(error);
                   });
}

} // namespace lockstep::ui
