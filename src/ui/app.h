#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QUrl>

#include <map>
#include <memory>

#include "base/window_request.h"
#include "ui/common/rows.h"
#include "ui/lab/lab_session.h"

namespace lockstep::ui {

// The pages and the machine. Only the open page has threads; the others keep just their settings.
class App : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(lockstep::ui::Rows* pages READ pages CONSTANT)
    Q_PROPERTY(QString page READ page WRITE open NOTIFY pageChanged)
    Q_PROPERTY(QUrl pageUrl READ pageUrl NOTIFY pageChanged)
    Q_PROPERTY(lockstep::ui::LabSession* session READ session NOTIFY pageChanged)
    Q_PROPERTY(QString usableCpus READ usableCpus CONSTANT)
    Q_PROPERTY(QString processor READ processor CONSTANT)
    Q_PROPERTY(int panelTab MEMBER panelTab_ NOTIFY panelTabChanged) // kept from page to page
    Q_PROPERTY(bool startsDark READ startsDark CONSTANT)

public:
    explicit App(QObject* parent = nullptr);

    // For the instance that QML is about to create.
    static void setRequest(const WindowRequest& request);

    Rows* pages() { return &pages_; }
    [[nodiscard]] QString page() const { return page_; }
    [[nodiscard]] QUrl pageUrl() const;
    [[nodiscard]] LabSession* session() const { return sessions_.at(page_).get(); }
    [[nodiscard]] QString usableCpus() const;
    [[nodiscard]] QString processor() const;
    [[nodiscard]] static bool startsDark();

    void open(const QString& name);
    Q_INVOKABLE void openAt(int index);

signals:
    void pageChanged();
    void panelTabChanged();

private:
    Host host_;
    Rows pages_{"name", "title"};
    std::map<QString, std::unique_ptr<LabSession>> sessions_;
    QString page_;
    int panelTab_ = 0;
};

} // namespace lockstep::ui
