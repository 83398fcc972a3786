#include "ui/labs/rcu/rcu_view.h"

#include "threads/labs/rcu/version_pool.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

// A place that versions pass through, from current to freed.
struct Stage {
    QString name;
    QString detail;
    QString help;
    std::int64_t count = 0;
    int places = 1; // for chips
    bool segment = false;
};

QList<Stage> stagesOf(const threads::RcuScene& scene) {
    const threads::CallbackSegments& list = scene.tree().segments;
    const std::int64_t replaced = scene.current() - scene.oldest() - list.total();
    const auto until = [](std::int64_t count, threads::GpSeq target) {
        return count > 0 ? RcuView::tr("for gp_seq %1").arg(target) : QString();
    };

    QList<Stage> stages{
        {RcuView::tr("current"), "",
         RcuView::tr("The version that the shared pointer leads to. New readers get this one."), 1}};
    if (scene.usesRcu() && !scene.tree().synchronous) {
        stages.append({
            {RcuView::tr("replaced"), "",
             RcuView::tr("No longer published, and about to be passed to call_rcu."), replaced},
            {RcuView::tr("next"), "",
             RcuView::tr("Callbacks that were just queued, and have no grace period yet."), list.next, 1,
             true},
            {RcuView::tr("next-ready"), until(list.nextReady.count, list.nextReady.target),
             RcuView::tr("Callbacks that need a later grace period than those in “wait”."),
             list.nextReady.count, 3, true},
            {RcuView::tr("wait"), until(list.wait.count, list.wait.target),
             RcuView::tr("Callbacks that wait for the earliest grace period that any of them needs."),
             list.wait.count, 3, true},
            {RcuView::tr("done"), "", RcuView::tr("Callbacks whose grace period is over. They run in order."),
             list.done, 2, true},
        });
    } else {
        const bool waiting = scene.updater() == threads::RcuScene::Updater::Synchronizing;
        stages.append({RcuView::tr("replaced"), until(waiting ? 1 : 0, scene.awaited()),
                       RcuView::tr("No longer published, and not yet freed."), replaced, 2});
    }
    stages.append({RcuView::tr("freed"), "",
                   RcuView::tr("The last version to be freed. Reading it now would be a use after free."),
                   scene.oldest() > 1 ? 1 : 0});
    return stages;
}

} // namespace

void RcuView::refresh() {
    holding_ = session()->config()["hold_reader"] != 0;
    usesRcu_ = session()->config().variant() == "rcu";
    if (const auto* shown = scene<threads::RcuScene>()) {
        showVersions(*shown);
        showTree(*shown);
        showReaders(*shown);
    } else {
        const ChartSpec::Axis bytes{
            .title = tr("Not yet freed"), .to = 16 * threads::Version::kBytes, .unit = Unit::Bytes};
        memory_.show(tr("Old versions awaiting a grace period"),
                     session()->monitor()->overTime("pending_bytes", bytes));
    }
    emit changed();
}

void RcuView::showVersions(const threads::RcuScene& shown) {
    const QList<Stage> stages = stagesOf(shown);
    const auto weight = [](const Stage& stage) { return stage.places + 0.9; };
    double total = 0;
    for (const Stage& stage : stages) total += weight(stage);

    // Long numbers need wider chips, so fewer fit.
    const bool wide = shown.current() >= 1000;
    QList<QVariantMap> stageRows;
    QList<QVariantMap> chips;
    double from = 0;
    std::int64_t newest = shown.current();
    for (const Stage& stage : stages) {
        const double to = from + weight(stage) / total;
        const int places = wide ? std::max(1, stage.places - 1) : stage.places;
        const auto drawn = static_cast<int>(std::min<std::int64_t>(stage.count, places));
        const QString more = stage.count > drawn ? qs("+" + withCommas(stage.count - drawn)) : QString();
        stageRows.append({{"name", stage.name},
                          {"detail", stage.detail},
                          {"help", stage.help},
                          {"more", more},
                          {"from", from},
                          {"to", to},
                          {"segment", stage.segment}});
        // The oldest of each stage are drawn, since they are the next to move on.
        for (int slot = 0; slot < drawn; ++slot) {
            chips.append({{"number", static_cast<int>(newest - stage.count + drawn - slot)},
                          {"from", from},
                          {"to", to},
                          {"slot", slot},
                          {"places", drawn},
                          {"freed", &stage == &stages.back()}});
        }
        newest -= stage.count;
        from = to;
    }
    stages_.assign(stageRows);
    versions_.assign(chips);

    const std::int64_t old = shown.current() - shown.oldest();
    pending_ = old == 0 ? tr("nothing awaits freeing")
                        : tr("%1 in %2")
                              .arg(qs(formatBytes(static_cast<double>(old * threads::Version::kBytes))),
                                   counted(old, tr("%1 old version"), tr("%1 old versions")));
    updater_ = qs(shown.status(shown.readers()));
}

void RcuView::showTree(const threads::RcuScene& shown) {
    QList<QVariantMap> rows;
    if (shown.usesRcu()) {
        const threads::RcuShape& shape = *shown.tree().shape;
        const auto fraction = [&shown](int cpus) { return static_cast<double>(cpus) / shown.readers(); };
        levels_ = shape.levels();
        for (int index = 0; index < shape.size(); ++index) {
            const threads::RcuShape::Node& node = shape.node(index);
            const QString below = node.leaf ? tr("leaf") : tr("node");
            rows.append({{"node", index},
                         {"level", node.level},
                         {"name", index == 0 ? tr("root") : below},
                         {"from", fraction(node.firstCpu)},
                         {"to", fraction(node.firstCpu + node.cpuCount)},
                         {"childWidth", fraction(node.cpusPerChild)},
                         {"bits", node.children},
                         {"mask", static_cast<int>(shown.node(index).qsmask)}});
        }
        gpSeq_ =
            (shown.band() == 0 ? tr("gp_seq %1, idle") : tr("gp_seq %1, running")).arg(shown.tree().gpSeq);
        gracePeriod_ = qs(shown.status(shown.readers() + 1));
    }
    nodes_.assign(rows);
}

void RcuView::showReaders(const threads::RcuScene& shown) {
    QList<QVariantMap> rows;
    inside_ = 0;
    for (int thread = 0; thread < shown.readers(); ++thread) {
        const threads::RcuScene::Reader& reader = shown.reader(thread);
        inside_ += reader.version == 0 ? 0 : 1;
        rows.append({{"thread", thread},
                     {"label", qs(shown.label(thread))},
                     {"version", static_cast<int>(reader.version)},
                     {"status", qs(shown.status(thread))},
                     {"stopped", reader.held || shown.shutOut(thread)}});
    }
    readers_.assign(rows);
    writer_ = shown.updater() == threads::RcuScene::Updater::Writing ? tr("1  inside") : "0";
    if (shown.updater() == threads::RcuScene::Updater::WaitingToWrite) writer_ = tr("1  waiting");
}

} // namespace lockstep::ui
