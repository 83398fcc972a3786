#include "ui/controls/box.h"

#include <QPainter>
#include <QQuickWindow>
#include <QSGRenderNode>
#include <QSGSimpleTextureNode>

#include <algorithm>
#include <cmath>

namespace lockstep::ui {
namespace {

// Smoothing spills over the edges.
QRectF reachOf(const BoxLook& look) {
    return look.area.adjusted(-1, -1, 1, 1);
}

// For the software renderer, which lends its painter.
class PaintedBoxNode : public QSGRenderNode {
public:
    explicit PaintedBoxNode(QQuickWindow& window) : window_(window) {}

    void show(const BoxLook& look) {
        look_ = look;
        markDirty(DirtyMaterial);
    }

    [[nodiscard]] RenderingFlags flags() const override { return BoundedRectRendering; }
    [[nodiscard]] QRectF rect() const override { return reachOf(look_); }

    void render(const RenderState* state) override {
        auto* painter = static_cast<QPainter*>(
            window_.rendererInterface()->getResource(&window_, QSGRendererInterface::PainterResource));
        const QRegion* clip = state->clipRegion();
        // An empty clip means that the box is scrolled out of sight.
        if (painter == nullptr || (clip != nullptr && clip->isEmpty())) return;
        // The clip is in the window's coordinates, so it has to be set before the transform.
        if (clip != nullptr) painter->setClipRegion(*clip);
        painter->setTransform(matrix()->toTransform());
        painter->setOpacity(inheritedOpacity());
        look_.paint(*painter);
    }

private:
    QQuickWindow& window_;
    BoxLook look_;
};

// For the other renderers, which have no painter: a picture with one pixel for each of the screen's.
class TexturedBoxNode : public QSGSimpleTextureNode {
public:
    explicit TexturedBoxNode(QQuickWindow& window) : window_(window) {
        setFlag(UsePreprocess);
        setOwnsTexture(true);
        setFiltering(QSGTexture::Linear);
    }

    void show(const BoxLook& look) {
        look_ = look;
        repaint();
    }

    // An item is not told when an ancestor is scaled, so this looks before each frame.
    void preprocess() override {
        if (pixelsNeeded() != texture()->textureSize()) repaint();
    }

private:
    [[nodiscard]] QSize pixelsNeeded() const {
        constexpr QSize kLargest(4096, 4096);
        double scale = window_.effectiveDevicePixelRatio();
        for (const QSGNode* node = parent(); node != nullptr; node = node->parent()) {
            if (const auto* transform = dynamic_cast<const QSGTransformNode*>(node))
                scale *= std::hypot(transform->matrix()(0, 0), transform->matrix()(1, 0));
        }
        return (reachOf(look_).size() * scale).toSize().boundedTo(kLargest).expandedTo({1, 1});
    }

    void repaint() {
        const QRectF reach = reachOf(look_);
        QImage image(pixelsNeeded(), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        if (!reach.isEmpty()) {
            QPainter painter(&image);
            painter.scale(image.width() / reach.width(), image.height() / reach.height());
            painter.translate(-reach.topLeft());
            look_.paint(painter);
        }
        setTexture(window_.createTextureFromImage(image));
        setRect(reach);
    }

    QQuickWindow& window_;
    BoxLook look_;
};

template <class Node>
QSGNode* nodeShowing(const BoxLook& look, QSGNode* old, QQuickWindow& window) {
    auto* node = old == nullptr ? new Node(window) : static_cast<Node*>(old);
    node->show(look);
    return node;
}

} // namespace

void BoxLook::paint(QPainter& painter) const {
    const bool outlined = outline.alpha() > 0 && outlineWidth > 0;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outlined ? QPen(outline, outlineWidth) : QPen(Qt::NoPen));
    painter.setBrush(fill.alpha() == 0 ? QBrush() : QBrush(fill));

    const double inset = outlined ? outlineWidth / 2 : 0;
    const double corner = std::min({radius, area.width() / 2, area.height() / 2}) - inset;
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), corner, corner);
}

Box::Box(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemHasContents);
    connect(this, &Box::changed, this, &QQuickItem::update);
}

QSGNode* Box::updatePaintNode(QSGNode* old, UpdatePaintNodeData* /*data*/) {
    if (window()->rendererInterface()->graphicsApi() == QSGRendererInterface::Software)
        return nodeShowing<PaintedBoxNode>(look(), old, *window());
    return nodeShowing<TexturedBoxNode>(look(), old, *window());
}

} // namespace lockstep::ui
