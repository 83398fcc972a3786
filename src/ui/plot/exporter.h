#pragma once

#include <QQuickItem>

#include "ui/common/ink.h"

namespace lockstep::ui {

// Saves an item and all in it as PNG, SVG or PDF. It paints them again rather than copying the screen, so
// lines and text stay sharp. It knows text, Rectangle, Box and painted items, and leaves out any item
// whose property `exported` is false.
class Exporter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QQuickItem* subject MEMBER subject_ NOTIFY changed)
    Q_PROPERTY(lockstep::ui::Ink* ink MEMBER ink_ NOTIFY changed)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)

public:
    using QObject::QObject;

    // The picture is of this moment, however long the user takes to choose a name.
    Q_INVOKABLE void askAndSave(const QString& suffix);

    // The suffix gives the format. Returns what went wrong, or "".
    Q_INVOKABLE QString save(const QString& path);

signals:
    void changed();
    void failed(const QString& message); // after askAndSave

private:
    [[nodiscard]] QByteArray render(const QString& suffix) const; // empty for an unknown format

    QQuickItem* subject_ = nullptr;
    Ink* ink_ = nullptr;
    QString title_;
};

} // namespace lockstep::ui
