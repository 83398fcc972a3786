#include "ui/labs/rstat/rstat_view.h"

#include <bit>

namespace lockstep::ui {
namespace {

int levelOf(std::size_t index) {
    return static_cast<int>(std::bit_width(index + 1)) - 1;
}

double across(std::size_t index) {
    const auto inLevel = static_cast<double>(1 << levelOf(index));
    return (static_cast<double>(index) + 1.5 - inLevel) / inLevel;
}

int sleepersBefore(const threads::RstatScene& shown, int end) {
    int sleepers = 0;
    for (int thread = 0; thread < end; ++thread)
        sleepers += shown.thread(thread).phase == threads::RstatScene::Phase::Awaiting ? 1 : 0;
    return sleepers;
}

} // namespace

void RstatView::refresh() {
    const auto* shown = scene<threads::RstatScene>();
    if (shown == nullptr) return plotOverTime("cpu_us_per_request", tr("CPU time"));

    const auto nameOf = [shown](int thread) {
        return thread == kNobody ? QString() : qs(shown->label(thread));
    };
    reclaimers_ = shown->shape().reclaimers;
    crowded_ = reclaimers_ > kMostThatMove;
    hasCompletion_ = shown->shape().kind == threads::RstatKind::Wait;
    hasFlag_ = hasCompletion_ || shown->shape().kind == threads::RstatKind::Skip;
    flag_ = nameOf(shown->announced());
    holder_ = nameOf(shown->line().holder());
    spinners_ = shown->line().waiting();
    sleepers_ = sleepersBefore(*shown, shown->threads());
    const threads::RstatScene::Round& round = shown->round();
    round_ =
        tr("%1, %2 of %3 found nothing, %4 missed")
            .arg((round.flushes == 1 ? tr("%1 flush") : tr("%1 flushes")).arg(round.flushes),
                 qs(withCommas(round.emptyVisits)), counted(round.visits, tr("%1 visit"), tr("%1 visits")),
                 counted(round.missed, tr("%1 update"), tr("%1 updates")));
    emit changed();

    showCgroups(*shown);
    showCpus(*shown);
    seat(*shown, [&](int thread) { return spotOf(*shown, thread); });
}

void RstatView::showCgroups(const threads::RstatScene& shown) {
    // What the latest step changed: the path that an update marked, or the totals that a fold added to.
    const Player& player = *session()->player();
    const auto earlier = player.recording()->sceneAt(player.position() - 1);
    const auto& before = dynamic_cast<const threads::RstatScene&>(*earlier);
    const threads::cgroup::Counts pendingBefore = before.pending();
    const threads::cgroup::Counts pending = shown.pending();

    const auto brief = [](std::int64_t count) {
        return qs(count < 10'000 ? withCommas(count) : formatCount(static_cast<double>(count)));
    };
    QList<QVariantMap> rows;
    for (std::size_t index = 0; index < threads::cgroup::kCount; ++index) {
        rows.append({{"name", qs(threads::cgroup::kNames[index])},
                     {"level", levelOf(index)},
                     {"across", across(index)},
                     {"parentAcross",
                      across(index == threads::cgroup::kRoot ? index : threads::cgroup::parentOf(index))},
                     {"total", brief(shown.total(index))},
                     {"pending", pending[index] == 0 ? QString() : "+" + brief(pending[index])},
                     {"touched", pending[index] != pendingBefore[index]}});
    }
    cgroups_.assign(rows);
}

void RstatView::showCpus(const threads::RstatScene& shown) {
    const threads::Event* event = session()->player()->latestEvent();
    const bool onACpu =
        event != nullptr && (event->is(threads::RstatStep::Updated) || event->is(threads::RstatStep::Folded));
    QList<QVariantMap> rows;
    for (int cpu = 0; cpu < shown.shape().cpus; ++cpu) {
        rows.append({{"cpu", cpu},
                     {"pending", static_cast<int>(shown.pendingOn(cpu))},
                     {"visited", cpu < shown.visited()},
                     {"touched", onACpu && event->other == cpu}});
    }
    cpus_.assign(rows);
}

BayView::Spot RstatView::spotOf(const threads::RstatScene& shown, int thread) const {
    const threads::RstatScene::Phase phase = shown.thread(thread).phase;
    if (!crowded_) {
        if (thread == shown.line().holder()) return {Holder};
        if (const int place = shown.line().placeOf(thread); place != kNobody) return {Queue, place};
        if (phase == threads::RstatScene::Phase::Awaiting) return {Completion, sleepersBefore(shown, thread)};
    }
    const bool asleep = phase == threads::RstatScene::Phase::Asleep && thread != shown.shape().updater();
    const bool stale = asleep && shown.thread(thread).missed > 0;
    return thread < reclaimers_ ? Spot{Reclaimers, thread, asleep, stale}
                                : Spot{Helpers, thread - reclaimers_, asleep};
}

} // namespace lockstep::ui
