#include "ui/controls/box.h"

#include <QPainter>
#include <QQuickWindow>
#include <QSGRenderNode>

namespace lockstep::ui {
namespace {

struct BoxNode : QSGRenderNode {
    QQuickWindow* window = nullptr;
    QRectF area;
    QColor fill;
    QPen pen;
    double radius = 0;

    [[nodiscard]] RenderingFlags flags() const override { return BoundedRectRendering; }
    [[nodiscard]] QRectF rect() const override {
        return area.adjusted(-1, -1, 1, 1);
    } // smoothing spills over

    void render(const RenderState* state) override {
        auto* painter = static_cast<QPainter*>(
            window->rendererInterface()->getResource(window, QSGRendererInterface::PainterResource));
        const QRegion* clip = state->clipRegion();
        // An empty clip means that the box is scrolled out of sight.
        if (painter == nullptr || (clip != nullptr && clip->isEmpty())) return;
        // The clip is in the window's coordinates, so it has to be set before the transform.
        if (clip != nullptr) painter->setClipRegion(*clip);
        painter->setTransform(matrix()->toTransform());
        painter->setOpacity(inheritedOpacity());
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(pen);
        painter->setBrush(fill.alpha() == 0 ? QBrush() : QBrush(fill));

        const double inset = pen.style() == Qt::NoPen ? 0 : pen.widthF() / 2;
        const double corner = std::min({radius, area.width() / 2, area.height() / 2}) - inset;
        painter->drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), corner, corner);
    }
};

} // namespace

Box::Box(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemHasContents);
    connect(this, &Box::changed, this, &QQuickItem::update);
}

QSGNode* Box::updatePaintNode(QSGNode* old, UpdatePaintNodeData* /*data*/) {
    auto* node = old == nullptr ? new BoxNode : static_cast<BoxNode*>(old);
    node->window = window();
    node->area = boundingRect();
    node->fill = color_;
    node->pen = outline_.alpha() == 0 || outlineWidth_ <= 0 ? QPen(Qt::NoPen) : QPen(outline_, outlineWidth_);
    node->radius = radius_;
    node->markDirty(QSGNode::DirtyMaterial);
    return node;
}

} // namespace lockstep::ui
