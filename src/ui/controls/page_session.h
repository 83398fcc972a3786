#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "request/pages.h"
#include "ui/controls/question.h"

namespace lockstep::ui {

// What a page keeps while its QML comes and goes. App has one for each page, and only one is entered.
class PageSession : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("App has one for each page")
    Q_PROPERTY(QString title READ title CONSTANT)

public:
    using QObject::QObject;

    [[nodiscard]] QString title() const { return title_; }
    void setTitle(const QString& title) { title_ = title; } // before QML sees it

    // For the page that the window opens on, or that a lesson sets up, before it is entered. The request is
    // of the kind that names this page.
    virtual void prepare(const request::Page& /*page*/) {}

    virtual void enter() = 0;
    virtual void leave() = 0; // ends its threads and background work

    // Another page has asked for this one of its subjects, such as a scenario. It has been entered.
    virtual void show(const QString& /*name*/) {}

    // Whether closing the window would lose something. If so, the page is opened and askAboutUnsavedWork()
    // follows, which calls `goOn` once the user has saved some of it or given it up.
    [[nodiscard]] virtual bool hasUnsavedWork() const { return false; }
    virtual void askAboutUnsavedWork(Question& /*question*/, const std::function<void()>& /*goOn*/) {}

private:
    QString title_;
};

} // namespace lockstep::ui
