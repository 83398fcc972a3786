#include "ui/shell/app.h"

#include <QGuiApplication>
#include <QPalette>

#include <algorithm>
#include <utility>

#include "threads/labs/labs.h"
#include "ui/controls/text.h"
#include "ui/lab/lab_session.h"
#include "ui/race/scenarios_session.h"
#include "ui/race/trond_session.h"
#include "ui/reports/reports_session.h"
#include "ui/sweep/measure_session.h"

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

App::App(QObject* parent) : QObject(parent), host_(Host::detect()) {
    for (const threads::Lab& lab : threads::allLabs()) {
        const QString name = qs(lab.name);
        add(name, lab.section == threads::Lab::Section::Incidents ? "Incidents" : "Live labs",
            "labs/" + name + "/" + name.left(1).toUpper() + name.mid(1) + "Page.qml",
            std::make_unique<LabSession>(lab, host_));
    }
    add("trond", "Races", "race/TrondPage.qml", std::make_unique<TrondSession>(editor_));
    add("scenarios", "Races", "race/ScenariosPage.qml", std::make_unique<ScenariosSession>(editor_));
    add("measure", "Measure", "sweep/MeasurePage.qml", std::make_unique<MeasureSession>(host_));
    connect(&editor_, &Editor::opened, this, [this] { open("scenarios"); });

    auto reports = std::make_unique<ReportsSession>();
    connect(reports.get(), &ReportsSession::lockWanted, this, &App::tryLock);
    add("reports", "Measure", "reports/ReportsPage.qml", std::move(reports));
    addCourse();

    QList<QVariantMap> rows;
    QString section;
    for (const Page& each : pages_) {
        if (each.name == "lesson") continue; // only the course opens it
        const bool first = std::exchange(section, each.section) != each.section;
        rows.append(
            {{"name", each.name}, {"title", each.session->title()}, {"heading", first ? section : ""}});
    }
    sidebar_.assign(rows);

    open_ = static_cast<std::size_t>(std::max(0, indexOf(qs(theRequest().page))));
    session()->prepare(theRequest());
    session()->enter();
}

void App::add(const QString& name, const QString& section, const QString& qmlFile,
              std::unique_ptr<PageSession> session) {
    session->setParent(this); // or QML might take it for its own, and collect it
    pages_.push_back({name, section, QUrl("qrc:/qt/qml/Lockstep/" + qmlFile), std::move(session)});
}

void App::addCourse() {
    auto lessonStage = std::make_unique<StageSession>(editor_);
    auto classroom = std::make_unique<Classroom>(editor_, *lessonStage);
    classroom_ = classroom.get();
    connect(classroom_, &Classroom::pageWanted, this, &App::stage);
    connect(classroom_, &Classroom::hushWanted, this,
            [this](bool on) { on ? session()->leave() : session()->enter(); });
    add("lesson", "", "course/StagePage.qml", std::move(lessonStage));
    add("course", "", "course/CoursePage.qml", std::move(classroom));
    std::ranges::rotate(pages_, pages_.end() - 1);
}

void App::stage(const WindowRequest& request) {
    session()->leave();
    const std::size_t before = std::exchange(open_, static_cast<std::size_t>(indexOf(qs(request.page))));
    session()->prepare(request);
    session()->enter();
    if (open_ != before) emit pageChanged();
}

int App::indexOf(const QString& name) const {
    const auto found = std::ranges::find(pages_, name, &Page::name);
    return found == pages_.end() ? -1 : static_cast<int>(found - pages_.begin());
}

void App::open(const QString& name) {
    openAt(indexOf(name));
}

void App::openAt(int index) {
    if (index < 0 || index >= std::ssize(pages_) || std::cmp_equal(index, open_)) return;
    classroom_->lesson()->cancel();
    session()->leave();
    open_ = static_cast<std::size_t>(index);
    session()->enter();
    emit pageChanged();
}

void App::openScenario(const QString& name) {
    open("trond");
    session()->show(name);
}

void App::openEvidence() {
    const QString incident = page();
    open("reports");
    session()->show(incident);
}

void App::tryLock(qint64 holdNs) {
    open("spinlock");
    auto* lab = qobject_cast<LabSession*>(session());
    lab->setMode(LabSession::FullSpeed);
    lab->change("hold_ns", QString::number(holdNs));
    setProperty("panelTab", 1); // the settings, where the hold time shows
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
