#include "ui/app.h"

#include <QGuiApplication>
#include <QPalette>

#include "labs/labs.h"
#include "ui/common/text.h"

namespace lockstep::ui {
namespace {

WindowRequest& theRequest() {
    static WindowRequest request;
    return request;
}

} // namespace

void App::setRequest(const WindowRequest& request) {
    theRequest() = request;
}

App::App(QObject* parent) : QObject(parent), host_(Host::detect()), page_(qs(theRequest().page)) {
    QList<QVariantMap> rows;
    for (const Lab& lab : allLabs()) {
        rows.append({{"name", qs(lab.name)}, {"title", qs(lab.title)}});
        sessions_[qs(lab.name)] = std::make_unique<LabSession>(lab, host_, this);
    }
    pages_.assign(rows);
    session()->prepare(theRequest());
    session()->enter();
}

void App::open(const QString& name) {
    if (name == page_ || !sessions_.contains(name)) return;
    session()->leave();
    page_ = name;
    session()->enter();
    emit pageChanged();
}

void App::openAt(int index) {
    if (index >= 0 && index < std::ssize(allLabs()))
        open(qs(allLabs()[static_cast<std::size_t>(index)].name));
}

QUrl App::pageUrl() const {
    return {QStringLiteral("qrc:/qt/qml/Lockstep/%1/%2Page.qml")
                .arg(page_, page_.left(1).toUpper() + page_.mid(1))};
}

QString App::usableCpus() const {
    return qs(plural(host_.usableCpus(), "CPU") + " usable");
}

QString App::processor() const {
    return qs(host_.cpuModel + ", " + plural(host_.cores, "core"));
}

bool App::startsDark() {
    if (!theRequest().theme.empty()) return theRequest().theme == "dark";
    return QGuiApplication::palette().color(QPalette::Window).lightnessF() < 0.5F;
}

} // namespace lockstep::ui
