#include "ui/shell/window_state.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <utility>

#include "base/input_error.h"
#include "base/log.h"
#include "base/state_folder.h"
#include "base/text_file.h"

namespace lockstep::ui {
namespace {

constexpr int kStateVersion = 1;
constexpr std::size_t kMostStateBytes = 100'000;

QJsonObject fieldsOfState(const std::filesystem::path& file) {
    std::error_code failure;
    if (!std::filesystem::is_regular_file(file, failure)) return {};
    try {
        return QJsonDocument::fromJson(QByteArray::fromStdString(readFile(file, kMostStateBytes))).object();
    } catch (const InputError&) {
        return {};
    }
}

WindowState stateFrom(const QJsonObject& fields) {
    WindowState state;
    if (fields["version"] != kStateVersion) return state;
    const QSize size(fields["width"].toInt(), fields["height"].toInt());
    if (size.width() >= 640 && size.height() >= 400) state.size = size;
    state.maximised = fields["maximised"].toBool();
    if (fields["theme"] == "light" || fields["theme"] == "dark") state.theme = fields["theme"].toString();
    if (const double zoom = fields["zoom"].toDouble(); zoom >= 0.5 && zoom <= 8) state.zoom = zoom;
    return state;
}

} // namespace

WindowState readWindowState(const std::filesystem::path& file) {
    const QJsonObject fields = fieldsOfState(file);
    std::error_code failure;
    if (fields["version"] != kStateVersion && std::filesystem::exists(file, failure)) {
        log::warn("'" + file.string() + "' is " +
                  (fields["version"].toInt() > kStateVersion ? "from a newer Lockstep" : "damaged") +
                  ", so the window has its default size, theme and zoom.");
    }
    return stateFrom(fields);
}

WindowStateKeeper::WindowStateKeeper(std::filesystem::path file, QQuickWindow& window)
    : file_(std::move(file)), window_(window), seen_{.size = window.size()} {
    seen_ = look();
    // A window manager tells of a new size and a new state one after the other, in either order.
    settling_.setInterval(500);
    settling_.setSingleShot(true);
    QObject::connect(&settling_, &QTimer::timeout, &settling_, [this] { keep(); });
    for (const char* signal :
         {SIGNAL(widthChanged(int)), SIGNAL(heightChanged(int)), SIGNAL(windowStateChanged(Qt::WindowState)),
          SIGNAL(darkChanged()), SIGNAL(zoomChanged())})
        QObject::connect(&window, signal, &settling_, SLOT(start()));
}

WindowState WindowStateKeeper::look() const {
    WindowState now = seen_;
    const Qt::WindowState shown = window_.windowState();
    if (shown == Qt::WindowNoState) now.size = window_.size();
    if (shown == Qt::WindowNoState || shown == Qt::WindowMaximized)
        now.maximised = shown == Qt::WindowMaximized;
    now.theme = window_.property("dark").toBool() ? "dark" : "light";
    now.zoom = window_.property("zoom").toDouble();
    return now;
}

void WindowStateKeeper::keep() {
    const WindowState before = std::exchange(seen_, look());
    if (file_.empty() || before == seen_) return;
    QJsonObject fields = fieldsOfState(file_); // another window may have written it since
    if (fields["version"].toInt() > kStateVersion) return;
    if (fields["version"] != kStateVersion) fields = {{"version", kStateVersion}};
    if (before.size != seen_.size) {
        fields["width"] = seen_.size.width();
        fields["height"] = seen_.size.height();
    }
    if (before.maximised != seen_.maximised) fields["maximised"] = seen_.maximised;
    if (before.theme != seen_.theme) fields["theme"] = seen_.theme;
    if (!qFuzzyCompare(before.zoom, seen_.zoom)) fields["zoom"] = seen_.zoom;
    try {
        saveState(file_, QJsonDocument(fields).toJson().toStdString());
    } catch (const InputError& error) {
        log::warn(error.what());
        file_.clear();
    }
}

} // namespace lockstep::ui
