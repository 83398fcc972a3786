#pragma once

#include <QColor>
#include <QQuickItem>

class QPainter;

namespace lockstep::ui {

// A rounded rectangle, with its outline drawn inside its area.
struct BoxLook {
    QRectF area;
    QColor fill;
    QColor outline;
    double outlineWidth = 0;
    double radius = 0;

    void paint(QPainter& painter) const;
};

// Use it in place of a rounded Rectangle: it stays smooth at any zoom. The window uses Qt Quick's software
// renderer, which in Qt 6.4 builds a Rectangle from a small picture of its corners. Once scaled, that shows
// jagged edges and seams.
class Box : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QColor color MEMBER color_ NOTIFY changed)
    Q_PROPERTY(QColor outline MEMBER outline_ NOTIFY changed)
    Q_PROPERTY(double outlineWidth MEMBER outlineWidth_ NOTIFY changed)
    Q_PROPERTY(double radius MEMBER radius_ NOTIFY changed)

public:
    explicit Box(QQuickItem* parent = nullptr);

    [[nodiscard]] BoxLook look() const { return {boundingRect(), color_, outline_, outlineWidth_, radius_}; }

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
