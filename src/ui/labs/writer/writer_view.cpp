#include "ui/labs/writer/writer_view.h"

#include <QMap>

namespace lockstep::ui {

void WriterView::refresh() {
    const auto* shown = scene<threads::WriterScene>();
    if (shown == nullptr) return plotOverTime("missed_share", tr("Share of buffers"));

    const threads::ModelCpu& cpu = shown->cpu();
    encryptors_ = shown->shape().encryptors;
    tasks_ = cpu.rules().tasks();
    waiting_ = -1;
    for (int task = 0; task < tasks_; ++task) waiting_ += cpu.runnable(task) ? 1 : 0;
    depth_ = shown->shape().depth;
    submitted_ = shown->score().submitted;
    needResched_ = cpu.needResched();
    lockedUp_ = cpu.lockedUp();
    emit changed();

    showWrites(*shown);
    showMeters(*shown);
    seat(*shown, [&](int thread) -> Spot {
        const int task = shown->shape().taskOf(thread);
        if (task < 0) return {Encryptors, thread, !shown->encrypting(thread) && shown->inFlight() == depth_};
        if (task == cpu.current()) return {OnCpu};
        return cpu.runnable(task) ? Spot{RunQueue, cpu.placeOf(task)} : Spot{Sleepers, task};
    });
}

void WriterView::showWrites(const threads::WriterScene& shown) {
    QMap<std::uint32_t, QVariantMap> bySerial; // a write keeps its row as it moves, so that it can glide
    const auto add = [&bySerial](const threads::WriterScene::Item& item, int bay, int slot) {
        bySerial[item.serial] = {
            {"serial", item.serial}, {"sector", item.sector}, {"bay", bay}, {"slot", slot}};
    };
    for (int thread = 0; thread < encryptors_; ++thread) {
        if (const auto& item = shown.encrypting(thread)) add(*item, Encryptors, thread);
    }
    for (int slot = 0; const threads::WriterScene::Item& item : shown.queue().tree) add(item, Tree, slot++);
    for (int slot = 0; const threads::WriterScene::Item& item : shown.queue().batch) add(item, Batch, slot++);
    writes_.assign(bySerial.values());
}

void WriterView::showMeters(const threads::WriterScene& shown) {
    const threads::ModelCpu& cpu = shown.cpu();
    const threads::ModelCpu::Rules& rules = cpu.rules();
    const auto share = [](std::int64_t part, std::int64_t whole) {
        return std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
    };
    const auto ticks = [](std::int64_t count) { return counted(count, tr("%1 tick"), tr("%1 ticks")); };
    QString unscheduled = tr("%1 of %2").arg(qs(withCommas(cpu.sinceSchedule())), ticks(rules.watchdog));
    if (cpu.sinceSchedule() > rules.watchdog)
        unscheduled = cpu.lockedUp() ? tr("soft lockup: %1").arg(ticks(cpu.sinceSchedule()))
                                     : tr("fires at its next look");
    const bool owed = cpu.audioLeft() > 0;
    const QString due = ticks(cpu.untilDeadline());
    const QString audio = owed ? tr("needs %1, due in %2").arg(qs(withCommas(cpu.audioLeft())), due)
                               : tr("next in %1").arg(due);
    const threads::WriterScene::Score& score = shown.score();
    meters_.assign(
        {{{"name", tr("Watchdog")},
          {"reading", unscheduled},
          {"fill", share(cpu.sinceSchedule(), rules.watchdog)},
          {"alarm", cpu.lockedUp()},
          {"help",
           tr("Ticks since this CPU last went through the scheduler. The watchdog looks five times in each "
              "limit.")}},
         {{"name", tr("Audio buffer")},
          {"reading", audio},
          {"fill", owed ? share(rules.audioPeriod - cpu.untilDeadline(), rules.audioPeriod) : 0.0},
          {"alarm", cpu.audioLeft() > cpu.untilDeadline()},
          {"help", tr("The bar is the time that has gone by with the buffer unfilled.")}},
         {{"name", tr("Audio skips")},
          {"reading", tr("%1 of %2")
                          .arg(qs(withCommas(score.missed)),
                               counted(score.missed + score.played, tr("%1 buffer"), tr("%1 buffers")))},
          {"fill", share(score.missed, std::max(1, score.missed + score.played))},
          {"alarm", score.missed > 0},
          {"help", tr("Deadlines missed since the start of this recording.")}}});
}

} // namespace lockstep::ui
