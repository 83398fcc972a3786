#pragma once

#include <QTest>

#include <algorithm>
#include <string>
#include <vector>

#include "support/patience.h"
#include "threads/lab/paced_run.h"
#include "threads/lab/timed_run.h"
#include "threads/labs/labs.h"

namespace lockstep::test {

inline threads::Config configOf(std::string_view lab, std::string_view variant, int threads) {
    return threads::Config(threads::findLab(lab), Host{}).setVariant(variant).setThreads(threads);
}

// One data row for each variant of each lab.
inline void addEveryVariant() {
    QTest::addColumn<QByteArray>("lab");
    QTest::addColumn<QByteArray>("variant");
    for (const threads::Lab& lab : threads::allLabs()) {
        for (const threads::Variant& variant : lab.variants) {
            QTest::addRow("%s %s", lab.name.c_str(), variant.name.c_str())
                << QByteArray(lab.name.c_str()) << QByteArray(variant.name.c_str());
        }
    }
}

// One data row for each variant of that lab.
inline void addVariantsOf(std::string_view lab) {
    QTest::addColumn<QByteArray>("variant");
    for (const threads::Variant& each : threads::findLab(lab).variants)
        QTest::newRow(each.name.c_str()) << QByteArray(each.name.c_str());
}

inline threads::Config configOfRow(int threads) {
    QFETCH(const QByteArray, lab);
    QFETCH(const QByteArray, variant);
    return configOf(lab.constData(), variant.constData(), threads);
}

// Steps one thread once for each expected transition, and says whether it made exactly those.
template <class... Steps>
bool makes(threads::PacedRun& run, int thread, Steps... steps) {
    return (run.step(thread).is(steps) && ...);
}

inline bool isBlocked(threads::PacedRun& run, int thread) {
    return run.step(thread).kind == threads::Event::kStayed;
}

// Steps one thread until it makes that transition. False if it blocks first.
inline bool reaches(threads::PacedRun& run, int thread, auto step) {
    for (int tries = 0; tries < 10000; ++tries) {
        const threads::Event event = run.step(thread);
        if (event.is(step)) return true;
        if (event.kind == threads::Event::kStayed) break;
    }
    return false;
}

template <class SceneType>
const SceneType& sceneOf(const threads::PacedRun& run) {
    return dynamic_cast<const SceneType&>(run.recording().present());
}

inline std::string lastSentence(const threads::PacedRun& run) {
    return run.recording().narration(run.recording().last());
}

// The lab's own metrics, so far.
inline threads::Metrics metricsOf(const threads::Run& run) {
    threads::Metrics metrics;
    run.workload().addMetrics(run.tally(), metrics);
    return metrics;
}

// Ends the run, and gives the names of its broken invariants: as one text, which QCOMPARE prints in full.
inline QString brokenAfter(threads::Run& run) {
    run.stop();
    QStringList names;
    for (const threads::InvariantResult& each : run.invariants()) {
        if (!each.held) names << QString::fromStdString(each.name);
    }
    return names.join("; ");
}

// A paced run whose workload a test may look into, or damage, while the threads are parked.
template <class WorkloadType>
class OpenRun : public threads::PacedRun {
public:
    explicit OpenRun(const threads::Config& config, auto... more)
        : threads::PacedRun(config, 1, std::make_unique<WorkloadType>(config, more...)) {}

    WorkloadType& inside() { return dynamic_cast<WorkloadType&>(mutableWorkload()); }
};

// Ends the run, and has the last checks made again with each of those counts one too high.
template <class WorkloadType>
QString brokenByExtra(OpenRun<WorkloadType>& run, auto... counts) {
    run.stop();
    threads::Tally tally = run.tally();
    (++tally.counts.at(static_cast<std::size_t>(counts)), ...);
    run.inside().audit(tally);
    return brokenAfter(run);
}

} // namespace lockstep::test
