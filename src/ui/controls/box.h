#pragma once

#include <QColor>
#include <QQuickItem>

namespace lockstep::ui {

// A rounded rectangle that stays smooth at any zoom. The software renderer builds Rectangle from a small
// picture of its corners, which shows jagged edges and seams once it is scaled.
class Box : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QColor color MEMBER color_ NOTIFY changed)
    Q_PROPERTY(QColor outline MEMBER outline_ NOTIFY changed)
    Q_PROPERTY(double outlineWidth MEMBER outlineWidth_ NOTIFY changed)
    Q_PROPERTY(double radius MEMBER radius_ NOTIFY changed)

public:
    explicit Box(QQuickItem* parent = nullptr);

signals:
    void changed();

protected:
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData* data) override;

private:
    QColor color_ = Qt::transparent;
    QColor outline_ = Qt::transparent;
    double outlineWidth_ = 1;
    double radius_ = 0;
};

} // namespace lockstep::ui
