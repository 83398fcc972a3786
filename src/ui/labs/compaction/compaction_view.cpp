#include "ui/labs/compaction/compaction_view.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace lockstep::ui {
namespace {

constexpr double kLegendHeight = 20;
constexpr double kScannersHeight = 19;

} // namespace

void CompactionView::refresh() {
    const auto* shown = scene<threads::CompactionScene>();
    if (shown == nullptr) return plotOverTime("huge_page_success_rate", tr("Share of faults"));

    allocators_ = shown->shape().allocators();
    faulters_ = shown->shape().faulters;
    crowded_ = shown->threads() > kMostThatMove;
    const threads::CompactionScene::Score& score = shown->score();
    gain_ = counted(score.allocations, tr("%1 allocation"), tr("%1 allocations"));
    price_ = counted(score.hugePages, tr("%1 huge page"), tr("%1 huge pages")) + ", " +
             counted(score.fallbacks, tr("%1 fallback"), tr("%1 fallbacks"));
    const auto show = [shown](threads::ZoneLockId lock, QString& holder, int& waiters) {
        const threads::LockLine& line = shown->line(lock);
        holder = line.holder() == kNobody ? QString() : qs(shown->label(line.holder()));
        waiters = line.waiting();
    };
    show(threads::ZoneLockId::Lru, lruHolder_, lruWaiters_);
    show(threads::ZoneLockId::Zone, zoneHolder_, zoneWaiters_);
    emit changed();
    seat(*shown, [&](int thread) { return spotOf(*shown, thread); });
}

BayView::Spot CompactionView::spotOf(const threads::CompactionScene& shown, int thread) const {
    const auto lock = shown.lockOf(thread);
    if (!lock || crowded_)
        return thread < allocators_ ? Spot{Allocators, thread} : Spot{Faulters, thread - allocators_};
    const bool lru = lock == threads::ZoneLockId::Lru;
    if (shown.line(*lock).holder() == thread) return {lru ? LruHolder : ZoneHolder};
    return {lru ? LruQueue : ZoneQueue, shown.line(*lock).placeOf(thread)};
}

void PageMap::setPlayer(Player* player) {
    follow(player_, player, &Player::moved);
    emit playerChanged();
}

void PageMap::setZoom(double zoom) {
    zoom_ = zoom;
    update();
    emit zoomChanged();
}

QRectF PageMap::blockArea(const threads::ZoneShape& shape, int block) const {
    const double gap = shape.blocks > 16 ? 5 : 11;
    const double pitch = (mapWidth() + gap - 2) / shape.blocks;
    return {1 + block * pitch, kLegendHeight, pitch - gap, mapHeight() - kLegendHeight - kScannersHeight};
}

// Down each column and then to the right, so that a scanner's place along the zone is its place on screen.
QRectF PageMap::pageArea(const threads::ZoneShape& shape, int page) const {
    const QRectF block = blockArea(shape, page / shape.blockPages);
    const double square = std::sqrt(shape.blockPages * block.width() / block.height());
    const int columns = std::min(shape.blockPages, 1 << std::max(0L, std::lround(std::log2(square))));
    const int rows = (shape.blockPages + columns - 1) / columns;
    const int column = page % shape.blockPages / rows;
    const int row = page % shape.blockPages % rows;
    const QSizeF size(block.width() / columns, block.height() / rows);
    return {block.topLeft() + QPointF(column * size.width(), row * size.height()), size};
}

void PageMap::paint(QPainter* painter) {
    if (ink() == nullptr) return;
    painter->fillRect(boundingRect(), ink()->paper);
    const auto* shown =
        player_.isNull() ? nullptr : dynamic_cast<const threads::CompactionScene*>(player_->scene());
    if (shown == nullptr || mapHeight() <= kLegendHeight + kScannersHeight) return;
    painter->scale(zoom_, zoom_);
    painter->setRenderHint(QPainter::Antialiasing);
    paintLegend(*painter, shown->shape());
    for (int block = 0; block < shown->shape().blocks; ++block) paintBlock(*painter, *shown, block);
    if (const threads::Event* event = player_->latestEvent();
        event != nullptr && event->is(threads::CompactionStep::Copied))
        paintMoves(*painter, *shown, event->thread);
    paintScanners(*painter, *shown);
}

void PageMap::paintLegend(QPainter& painter, const threads::ZoneShape& shape) const {
    painter.setFont(ink()->font(ink()->noteFont, QFont::DemiBold));
    painter.setPen(ink()->muted);
    painter.drawText(QRectF(0, 0, mapWidth(), 16), Qt::AlignVCenter,
                     tr("The zone: %1 of %2")
                         .arg(counted(shape.blocks, tr("%1 block"), tr("%1 blocks")),
                              counted(shape.blockPages, tr("%1 page"), tr("%1 pages"))));

    painter.setFont(ink()->font(ink()->noteFont));
    const auto last = static_cast<std::int16_t>(shape.threads - 1);
    double right = mapWidth();
    for (const auto& [page, name] :
         {std::pair(Page{Page::Target, last}, tr("held, empty")),
          std::pair(Page{Page::Source, last}, tr("held, in use")), std::pair(Page{Page::Used}, tr("in use")),
          std::pair(Page{}, tr("free"))}) {
        const double left = right - painter.fontMetrics().horizontalAdvance(name) - 2;
        painter.setPen(ink()->muted);
        painter.drawText(QRectF(left, 0, right - left, 16), Qt::AlignVCenter, name);
        paintPage(painter, QRectF(left - 19, 0, 16, 16), page);
        right = left - 30;
    }
}

// Solid if it holds data and hollow if not; in its thread's colour while it is on neither list.
void PageMap::paintPage(QPainter& painter, QRectF area, const Page& page) const {
    const bool owned = page.owner != kNobody;
    const bool solid = page.state == Page::Used || page.state == Page::Filled || page.state == Page::Source;
    QColor colour = owned ? ink()->threadColour(page.owner) : Ink::faded(ink()->muted, solid ? 0.62F : 0.4F);
    if (std::min(area.width(), area.height()) < 7) {
        if (!solid) colour.setAlphaF(owned ? 0.4F : 0);
        if (solid || owned) painter.fillRect(area, colour);
        return;
    }
    const double inset = owned && !solid ? 2.5 : 2;
    painter.setPen(solid ? QPen(Qt::NoPen) : QPen(colour, owned ? 2 : 1));
    painter.setBrush(solid ? QBrush(colour) : QBrush());
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), 2, 2);
    if (!owned || !solid) return;
    painter.setBrush(Qt::white);
    painter.drawEllipse(area.center(), 2, 2);
}

void PageMap::paintBlock(QPainter& painter, const threads::CompactionScene& shown, int block) const {
    const threads::ZoneShape& shape = shown.shape();
    const QRectF area = blockArea(shape, block);
    const int first = block * shape.blockPages;
    const bool huge = shown.page(first).state == Page::Huge;
    painter.setPen(Qt::NoPen);
    painter.setBrush(huge ? ink()->threadColour(shown.page(first).owner) : Ink::faded(ink()->line, 0.6F));
    painter.drawRoundedRect(area.adjusted(-1, -1, 1, 1), 3, 3);
    if (huge) {
        painter.setPen(Qt::white);
        painter.setFont(ink()->font(ink()->noteFont, QFont::Bold));
        painter.drawText(area, Qt::AlignCenter, area.width() >= 36 ? tr("huge\npage") : tr("H"));
        return;
    }
    for (int page = first; page < first + shape.blockPages; ++page)
        paintPage(painter, pageArea(shape, page), shown.page(page));
}

// A line from each page that was just moved to its new place; of many, only some.
void PageMap::paintMoves(QPainter& painter, const threads::CompactionScene& shown, int thread) const {
    constexpr int kMostLines = 8;
    QList<QPointF> from;
    QList<QPointF> to;
    for (int page = 0; page < shown.shape().pages(); ++page) {
        if (shown.page(page).owner != thread) continue;
        if (shown.page(page).state == Page::Emptied) from.append(pageArea(shown.shape(), page).center());
        if (shown.page(page).state == Page::Filled) to.prepend(pageArea(shown.shape(), page).center());
    }
    painter.setPen(QPen(ink()->threadColour(thread), 2));
    painter.setBrush(Qt::NoBrush);
    const qsizetype moves = std::min(from.size(), to.size());
    for (qsizetype move = 0; move < moves; move += (moves + kMostLines - 1) / kMostLines) {
        QPainterPath path(from[move]);
        path.quadTo((from[move] + to[move]) / 2 - QPointF(0, 18), to[move]);
        painter.drawPath(path);
    }
}

void PageMap::paintScanners(QPainter& painter, const threads::CompactionScene& shown) const {
    const double top = mapHeight() - kScannersHeight + 3;
    double climbed = 0;
    double descended = mapWidth();
    for (int thread = shown.shape().allocators(); thread < shown.threads(); ++thread) {
        const threads::CompactionScene::Thread& self = shown.thread(thread);
        for (const int page : {self.migrateAt, self.freeAt}) {
            if (page == threads::kNoPage) continue;
            const QRectF area = pageArea(shown.shape(), page);
            const double x = area.center().x();
            page == self.migrateAt ? climbed = std::max(climbed, x) : descended = std::min(descended, x);
            painter.setPen(QPen(ink()->text, 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(area, 3, 3);
            painter.setPen(Qt::NoPen);
            painter.setBrush(ink()->threadColour(thread));
            painter.drawPolygon(QPolygonF({{x, top}, {x + 7, top + 12}, {x - 7, top + 12}}));
        }
    }

    // Each name goes ahead of its scanners, or behind them once the two are close.
    painter.setFont(ink()->font(ink()->noteFont, QFont::DemiBold));
    painter.setPen(ink()->muted);
    const QString up = tr("migration scanner →");
    const QString down = tr("← free scanner");
    const double upWidth = painter.fontMetrics().horizontalAdvance(up) + 12;
    const double downWidth = painter.fontMetrics().horizontalAdvance(down) + 12;
    const bool close = descended - climbed < upWidth + downWidth + 12;
    const auto write = [&](const QString& text, double left, double span) {
        if (left >= 0 && left + span <= mapWidth() + 12)
            painter.drawText(QRectF(left, top, span, 15), Qt::AlignVCenter, text);
    };
    write(up, close ? climbed - upWidth : climbed + (climbed > 0 ? 12 : 0), upWidth);
    write(down, close ? descended + 12 : descended - downWidth + (descended < mapWidth() ? 0 : 10),
          downWidth);
}

} // namespace lockstep::ui
