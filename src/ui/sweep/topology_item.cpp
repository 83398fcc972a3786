#include "ui/sweep/topology_item.h"

#include <QPainter>

#include <algorithm>
#include <span>

#include "base/units.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

using Part = TopologyItem::Part;
using Kind = Part::Kind;

constexpr double kRoomyUnit = 34; // from here on, a core has room for its name and its L2

int numberOf(const CpuPlace& place, Kind kind) {
    constexpr std::array kNumbers{&CpuPlace::package, &CpuPlace::node, &CpuPlace::l3,
                                  &CpuPlace::l2,      &CpuPlace::core, &CpuPlace::cpu};
    return place.*kNumbers.at(static_cast<std::size_t>(kind) - 1);
}

// A level that says nothing is left out: a package's only node, or an L2 that one core has to itself.
void addParts(Part& parent, std::span<const CpuPlace> cpus, Kind kind, const Host& host) {
    while (!cpus.empty()) {
        const int number = numberOf(cpus.front(), kind);
        const auto end =
            std::ranges::find_if(cpus, [&](const CpuPlace& cpu) { return numberOf(cpu, kind) != number; });
        const std::span<const CpuPlace> group(cpus.begin(), end);
        cpus = {end, cpus.end()};
        const bool silent = number < 0 || (kind == Kind::Node && host.numaNodes <= host.packages) ||
                            (kind == Kind::L2 && group.front().core == group.back().core);
        Part& holder = silent ? parent : parent.parts.emplace_back(Part{kind, group.front()});
        if (kind != Kind::Cpu) addParts(holder, group, static_cast<Kind>(static_cast<int>(kind) + 1), host);
    }
}

QString labelOf(const Part& part, double unit) {
    const auto cache = [](const char* level, std::uint64_t bytes) {
        return level + qs(formatBytes(static_cast<double>(bytes)));
    };
    const CpuPlace& cpu = part.first;
    switch (part.kind) {
        case Kind::Package: return TopologyItem::tr("Package %1").arg(cpu.package);
        case Kind::Node: return TopologyItem::tr("NUMA node %1").arg(cpu.node);
        case Kind::L3: return cache("L3 ", cpu.l3Bytes);
        case Kind::L2: return cache("L2 ", cpu.l2Bytes);
        case Kind::Core:
            if (unit < kRoomyUnit) return {};
            return (cpu.efficiency ? TopologyItem::tr("E-core %1") : TopologyItem::tr("Core %1"))
                .arg(cpu.core);
        case Kind::Cpu:
            return unit < kRoomyUnit ? QString::number(cpu.cpu) : TopologyItem::tr("CPU %1").arg(cpu.cpu);
        default: return {};
    }
}

int typeSize(double unit, const Ink& ink) {
    return std::clamp(qRound(unit * 0.3), ink.crowdedFont, ink.leadFont + 1);
}

// Sets the part's size, and its parts' places: in rows of equal length that are at most `width` wide.
void arrange(Part& part, double unit, double width, const Ink& ink) {
    if (part.kind == Kind::Cpu) return part.area.setSize({unit * (unit < kRoomyUnit ? 1.5 : 1.8), unit});
    const double gap = std::clamp(unit / 7, 1.0, 10.0);
    const double rim = part.kind == Kind::Core ? gap : gap + 1;
    const double edge = part.kind == Kind::Machine ? 0 : rim;
    const bool labelled = unit >= 6 && !labelOf(part, unit).isEmpty();
    double widest = 1;
    for (Part& each : part.parts) {
        arrange(each, unit, width - 2 * edge, ink);
        widest = std::max(widest, each.area.width());
    }
    const auto count = static_cast<double>(part.parts.size());
    const double most =
        part.kind == Kind::Core ? 1 : std::max(1.0, std::floor((width - 2 * edge + gap) / (widest + gap)));
    const double row = std::ceil(count / std::ceil(count / most)) * (widest + gap);

    QPointF next(edge, edge + (labelled ? typeSize(unit, ink) + 4 : 0));
    QPointF corner = next;
    for (Part& each : part.parts) {
        if (next.x() > edge && next.x() - edge + each.area.width() > row) next = {edge, corner.y() + gap};
        each.area.moveTopLeft(next);
        next.rx() += each.area.width() + gap;
        corner = {std::max(corner.x(), each.area.right()), std::max(corner.y(), each.area.bottom())};
    }
    part.area.setSize({corner.x() + edge, corner.y() + edge});
}

// Calls visit(cpu, area) for each CPU.
void forEachCpu(const Part& part, QPointF origin, const auto& visit) {
    if (part.kind == Kind::Cpu) visit(part.first, part.area.translated(origin));
    for (const Part& each : part.parts) forEachCpu(each, origin + part.area.topLeft(), visit);
}

bool isAllowed(const Host& host, int cpu) {
    return std::ranges::find(host.allowedCpus, cpu) != host.allowedCpus.end();
}

} // namespace

void TopologyItem::updatePolish() {
    root_ = {};
    if (ink() == nullptr || machine() == nullptr || machine()->host().topology.empty()) return;
    addParts(root_, machine()->host().topology, Kind::Package, machine()->host());
    for (unit_ = 96;; unit_ *= 0.96) {
        arrange(root_, unit_, width() - 2, *ink());
        const bool fits = root_.area.width() <= width() - 2 && root_.area.height() <= height() - 2;
        // A few cores would otherwise grow until they stood in one tall column.
        if (unit_ < 1 || (fits && unit_ <= width() / 6)) break;
    }
    root_.area.moveCenter(boundingRect().center());
}

QRectF TopologyItem::areaOf(int cpu) const {
    QRectF found;
    forEachCpu(root_, {}, [&](const CpuPlace& place, const QRectF& area) {
        if (place.cpu == cpu) found = area;
    });
    return found;
}

QString TopologyItem::describe(QPointF point) const {
    QStringList facts;
    forEachCpu(root_, {}, [&](const CpuPlace& place, const QRectF& area) {
        if (!area.contains(point)) return;
        for (const Kind kind : {Kind::Cpu, Kind::Core, Kind::L2, Kind::L3, Kind::Node, Kind::Package}) {
            if (numberOf(place, kind) >= 0) facts << labelOf({kind, place}, kRoomyUnit);
        }
        if (!isAllowed(machine()->host(), place.cpu)) facts << tr("outside the affinity mask");
    });
    return facts.join(" · ");
}

void TopologyItem::paint(QPainter* painter) {
    if (ink() == nullptr) return;
    painter->fillRect(boundingRect(), ink()->paper);
    painter->setRenderHint(QPainter::Antialiasing);
    if (machine() == nullptr) return;
    for (const Part& part : root_.parts) paintPart(*painter, part, root_.area.topLeft());
}

void TopologyItem::paintPart(QPainter& painter, const Part& part, QPointF origin) const {
    const QRectF area = part.area.translated(origin);
    const double radius = std::min(8.0, unit_ / 6);
    const QString label = labelOf(part, unit_);
    if (part.kind == Kind::Cpu) {
        const bool allowed = isAllowed(machine()->host(), part.first.cpu);
        const QColor colour = part.first.efficiency ? ink()->holding : ink()->accent;
        painter.setPen(allowed ? QPen(Qt::NoPen) : QPen(ink()->muted, 1, Qt::DashLine));
        painter.setBrush(allowed ? QBrush(colour) : QBrush());
        const double corner = part.first.efficiency ? unit_ / 2 : radius; // never colour alone
        painter.drawRoundedRect(area, corner, corner);
        painter.setFont(
            ink()->font(std::min(typeSize(unit_, *ink()) + 1, qRound(unit_ * 0.72)), QFont::DemiBold));
        painter.setPen(allowed ? ink()->paper : ink()->muted);
        if (unit_ >= 10) painter.drawText(area, Qt::AlignCenter, label);
        return;
    }
    const bool cache = part.kind == Kind::L3 || part.kind == Kind::L2;
    painter.setPen(QPen(cache ? Ink::faded(ink()->waiting, 0.7F) : Ink::faded(ink()->muted, 0.55F), 1));
    const QColor plain = part.kind == Kind::Core ? ink()->paper : Ink::faded(ink()->muted, 0.07F);
    painter.setBrush(cache ? Ink::faded(ink()->waiting, 0.13F) : plain);
    painter.drawRoundedRect(area, radius, radius);
    if (unit_ >= 6 && !part.parts.empty()) {
        const QPointF inner = part.parts.front().area.topLeft();
        painter.setFont(
            ink()->font(typeSize(unit_, *ink()), part.kind == Kind::Core ? QFont::Normal : QFont::DemiBold));
        painter.setPen(ink()->text);
        const QRectF line(area.left() + inner.x() + 1, area.top(), area.width() - inner.x() - 1, inner.y());
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(label, Qt::ElideRight, qFloor(line.width())));
    }
    for (const Part& each : part.parts) paintPart(painter, each, area.topLeft());
}

} // namespace lockstep::ui
