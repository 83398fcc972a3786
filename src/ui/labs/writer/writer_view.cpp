#include "ui/labs/writer/writer_view.h"

#include <QMap>

namespace lockstep::ui {

void WriterView::refresh() {
    const auto* shown = scene<threads::WriterScene>();
    if (shown == nullptr) return plotOverTime("missed_share", "Share of buffers");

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
    std::string unscheduled = withCommas(cpu.sinceSchedule()) + " of " + plural(rules.watchdog, "tick");
    if (cpu.sinceSchedule() > rules.watchdog)
        unscheduled =
            cpu.lockedUp() ? "soft lockup: " + plural(cpu.sinceSchedule(), "tick") : "fires at its next look";
    const bool owed = cpu.audioLeft() > 0;
    const std::string audio = (owed ? "needs " + withCommas(cpu.audioLeft()) + ", due in " : "next in ") +
                              plural(cpu.untilDeadline(), "tick");
    const threads::WriterScene::Score& score = shown.score();
    meters_.assign(
        {{{"name", "Watchdog"},
          {"reading", qs(unscheduled)},
          {"fill", share(cpu.sinceSchedule(), rules.watchdog)},
          {"alarm", cpu.lockedUp()},
          {"help",
           "Ticks since this CPU last went through the scheduler. The watchdog looks five times in each "
           "limit."}},
         {{"name", "Audio buffer"},
          {"reading", qs(audio)},
          {"fill", owed ? share(rules.audioPeriod - cpu.untilDeadline(), rules.audioPeriod) : 0.0},
          {"alarm", cpu.audioLeft() > cpu.untilDeadline()},
          {"help", "The bar is the time that has gone by with the buffer unfilled."}},
         {{"name", "Audio skips"},
          {"reading", qs(withCommas(score.missed) + " of " + plural(score.missed + score.played, "buffer"))},
          {"fill", share(score.missed, std::max(1, score.missed + score.played))},
          {"alarm", score.missed > 0},
          {"help", "Deadlines missed since the start of this recording."}}});
}

} // namespace lockstep::ui
