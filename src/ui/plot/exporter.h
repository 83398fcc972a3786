#pragma once

#include <QQuickItem>

#include "ui/controls/ink.h"

namespace lockstep::ui {

// Saves an item and all in it as PNG, SVG or PDF, or puts it on the clipboard.
class Exporter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QQuickItem* subject MEMBER subject_ NOTIFY changed)
    Q_PROPERTY(lockstep::ui::Ink* ink MEMBER ink_ NOTIFY changed)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    Q_PROPERTY(int margin MEMBER margin_ NOTIFY changed) // for a subject that has none of its own

public:
    using QObject::QObject;

    // The picture is of this moment, however long the user takes to choose a name.
    Q_INVOKABLE void askAndSave(const QString& suffix);

    // The suffix gives the format. Returns what went wrong, or "".
    Q_INVOKABLE QString save(const QString& path);

    Q_INVOKABLE void copy() const;

signals:
    void changed();
    void failed(const QString& message); // after askAndSave

private:
    [[nodiscard]] QSize size() const;
    void paintOn(QPaintDevice& device) const;
    [[nodiscard]] QImage image() const;
    [[nodiscard]] QByteArray render(const QString& suffix) const; // empty for an unknown format

    QQuickItem* subject_ = nullptr;
    Ink* ink_ = nullptr;
    QString title_;
    int margin_ = 0;
};

} // namespace lockstep::ui
