#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QUrl>

#include <memory>
#include <vector>

#include "host/host.h"
#include "request/window.h"
#include "ui/controls/page_session.h"
#include "ui/controls/rows.h"
#include "ui/course/classroom.h"
#include "ui/editor/editor.h"

namespace lockstep::ui {

// The pages and the machine. Only the open page has threads; the others keep just their settings.
class App : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(lockstep::ui::Rows* pages READ pages CONSTANT)
    Q_PROPERTY(QString page READ page WRITE open NOTIFY pageChanged)
    Q_PROPERTY(QUrl pageUrl READ pageUrl NOTIFY pageChanged)
    Q_PROPERTY(lockstep::ui::PageSession* session READ session NOTIFY pageChanged)
    Q_PROPERTY(lockstep::ui::Editor* editor READ editor CONSTANT) // it outlives the pages, like its text
    Q_PROPERTY(lockstep::ui::Classroom* classroom MEMBER classroom_ CONSTANT)
    Q_PROPERTY(lockstep::ui::Question* question READ question CONSTANT) // any page's, apart from the editor's
    Q_PROPERTY(QString usableCpus READ usableCpus CONSTANT)
    Q_PROPERTY(QString processor READ processor CONSTANT)
    Q_PROPERTY(int panelTab MEMBER panelTab_ NOTIFY panelTabChanged) // kept from page to page
    Q_PROPERTY(bool startsDark READ startsDark CONSTANT)

public:
    explicit App(QObject* parent = nullptr);

    // For the instance that QML is about to create.
    static void setRequest(const request::Window& request);

    Rows* pages() { return &sidebar_; }
    Editor* editor() { return &editor_; }
    Question* question() { return &question_; }
    [[nodiscard]] QString page() const { return pages_[open_].name; }
    [[nodiscard]] QUrl pageUrl() const { return pages_[open_].url; }
    [[nodiscard]] PageSession* session() const { return pages_[open_].session.get(); }
    [[nodiscard]] QString usableCpus() const;
    [[nodiscard]] QString processor() const;
    [[nodiscard]] static bool startsDark();

    void open(const QString& name);
    Q_INVOKABLE void openAt(int index);

    // Shows a built-in scenario, such as "credcache/v2-null", in the stepper.
    Q_INVOKABLE void openScenario(const QString& name);

    // Shows the open incident's published reports.
    Q_INVOKABLE void openEvidence();

    // If the window may not close, this asks why not, and closeWanted() follows unless the user cancels.
    Q_INVOKABLE bool mayClose();

signals:
    void closeWanted();
    void pageChanged();
    void panelTabChanged();

private:
    struct Page {
        QString name; // as --page takes it
        QString section;
        QUrl url;
        std::unique_ptr<PageSession> session;
    };

    // Pages are listed in the order in which they are added. `qmlFile` is a path under qml/.
    template <class Session, class... Arguments>
    Session* add(std::string_view name, const QString& section, const QString& title, const QString& qmlFile,
                 Arguments&... arguments);
    void addLab(std::string_view name, const QString& qmlFile);
    void addPages();
    [[nodiscard]] int indexOf(const QString& name) const; // -1 if there is no such page
    [[nodiscard]] std::size_t indexFor(const request::Page& wanted) const;
    void stage(const request::Page& wanted); // opens a page afresh, as a lesson wants it
    void tryLock(qint64 holdNs);

    Host host_;
    Question question_{this};
    Editor editor_{this};
    std::vector<Page> pages_;
    Classroom* classroom_ = nullptr;
    std::size_t open_ = 0;
    Rows sidebar_{"name", "title", "heading"}; // only the first page of a section has a heading
    int panelTab_ = 0;
};

} // namespace lockstep::ui
