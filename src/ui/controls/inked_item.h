#pragma once

#include <QPointer>
#include <QQuickPaintedItem>

#include "ui/controls/ink.h"

namespace lockstep::ui {

// An item painted in the theme's colours, which stays sharp when the window is zoomed.
class InkedItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(lockstep::ui::Ink* ink READ ink WRITE setInk NOTIFY inkChanged)

public:
    explicit InkedItem(QQuickItem* parent = nullptr) : QQuickPaintedItem(parent) {
        setOpaquePainting(true);
        connect(this, &QQuickItem::visibleChanged, this, &InkedItem::refresh);
    }

    [[nodiscard]] Ink* ink() const { return ink_; }
    void setInk(Ink* ink) {
        follow(ink_, ink, &Ink::changed);
        emit inkChanged();
    }

signals:
    void inkChanged();

protected:
    void refresh() {
        if (ink_.isNull() || !isVisible()) return;
        setTextureSize((size() * ink_->zoom).toSize());
        polish();
        update();
    }

    // Points `member` at `source`, and repaints whenever that signals.
    template <class Source>
    void follow(QPointer<Source>& member, Source* source, void (Source::*signal)()) {
        if (!member.isNull()) member->disconnect(this);
        member = source;
        if (source != nullptr) connect(source, signal, this, &InkedItem::refresh);
        refresh();
    }

    void geometryChange(const QRectF& now, const QRectF& before) override {
        QQuickPaintedItem::geometryChange(now, before);
        if (now.size() != before.size()) refresh();
    }

private:
    QPointer<Ink> ink_;
};

} // namespace lockstep::ui
