#pragma once

#include "threads/labs/compaction/compaction_scene.h"
#include "ui/controls/inked_item.h"
#include "ui/lab/bay_view.h"

namespace lockstep::ui {

class CompactionView : public lockstep::ui::BayView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int allocators MEMBER allocators_ NOTIFY changed)
    Q_PROPERTY(int faulters MEMBER faulters_ NOTIFY changed)
    Q_PROPERTY(bool crowded MEMBER crowded_ NOTIFY changed)
    Q_PROPERTY(QString gain MEMBER gain_ NOTIFY changed)
    Q_PROPERTY(QString price MEMBER price_ NOTIFY changed)
    Q_PROPERTY(QString lruHolder MEMBER lruHolder_ NOTIFY changed) // empty if there is none
    Q_PROPERTY(QString zoneHolder MEMBER zoneHolder_ NOTIFY changed)
    Q_PROPERTY(int lruWaiters MEMBER lruWaiters_ NOTIFY changed)
    Q_PROPERTY(int zoneWaiters MEMBER zoneWaiters_ NOTIFY changed)

public:
    enum Place { Allocators, Faulters, LruQueue, LruHolder, ZoneQueue, ZoneHolder };
    Q_ENUM(Place)

    explicit CompactionView(QObject* parent = nullptr) : BayView(parent) {}

signals:
    void changed();

protected:
    void refresh() override;

private:
    [[nodiscard]] Spot spotOf(const threads::CompactionScene& shown, int thread) const;

    int allocators_ = 0;
    int faulters_ = 0;
    bool crowded_ = false;
    QString gain_;
    QString price_;
    QString lruHolder_;
    QString zoneHolder_;
    int lruWaiters_ = 0;
    int zoneWaiters_ = 0;
};

// Every page of the zone, with a legend above and the scanners below. There may be 32,768, so it is painted.
class PageMap : public lockstep::ui::InkedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(lockstep::ui::Player* player READ player WRITE setPlayer NOTIFY playerChanged)
    Q_PROPERTY(double zoom READ zoom WRITE setZoom NOTIFY zoomChanged)

public:
    using InkedItem::InkedItem;

    [[nodiscard]] Player* player() const { return player_; }
    void setPlayer(Player* player);
    [[nodiscard]] double zoom() const { return zoom_; }
    void setZoom(double zoom);
    void paint(QPainter* painter) override;

signals:
    void playerChanged();
    void zoomChanged();

private:
    using Page = threads::CompactionScene::Page;

    [[nodiscard]] double mapWidth() const { return width() / zoom_; }
    [[nodiscard]] double mapHeight() const { return height() / zoom_; }
    [[nodiscard]] QRectF blockArea(const threads::ZoneShape& shape, int block) const;
    [[nodiscard]] QRectF pageArea(const threads::ZoneShape& shape, int page) const;
    void paintLegend(QPainter& painter, const threads::ZoneShape& shape) const;
    void paintPage(QPainter& painter, QRectF area, const Page& page) const;
    void paintBlock(QPainter& painter, const threads::CompactionScene& shown, int block) const;
    void paintMoves(QPainter& painter, const threads::CompactionScene& shown, int thread) const;
    void paintScanners(QPainter& painter, const threads::CompactionScene& shown) const;

    QPointer<Player> player_;
    double zoom_ = 1;
};

} // namespace lockstep::ui
