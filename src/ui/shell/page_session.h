#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "request/window_request.h"

namespace lockstep::ui {

// What a page keeps while its QML comes and goes. App has one for each page, and only one is entered.
class PageSession : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("App has one for each page")
    Q_PROPERTY(QString title READ title CONSTANT)

public:
    using QObject::QObject;

    [[nodiscard]] virtual QString title() const = 0;

    // For the page that the window opens on, or that a lesson sets up, before it is entered.
    virtual void prepare(const WindowRequest& /*request*/) {}

    virtual void enter() = 0;
    virtual void leave() = 0; // ends its threads and background work

    // Another page has asked for this one of its subjects, such as a scenario. It has been entered.
    virtual void show(const QString& /*name*/) {}
};

} // namespace lockstep::ui
