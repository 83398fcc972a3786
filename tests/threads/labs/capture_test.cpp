#include <deque>
#include <set>

#include "support/labs.h"
#include "threads/labs/counter/counter_scene.h"
#include "threads/labs/credcache/credcache_scene.h"
#include "threads/labs/rcu/rcu_scene.h"
#include "threads/labs/spinlock/spinlock_scene.h"
#include "threads/recording/merge.h"

namespace lockstep::threads {
namespace {

using namespace test;

Recording capture(TimedRun& run) {
    run.beginCapture(std::chrono::milliseconds(30));
    std::optional<Recording> recording;
    waitUntil([&] { return (recording = run.pollCapture()).has_value(); });
    return std::move(*recording);
}

// Checks a lock's capture from the raw events alone, so that it does not lean on the scene's own rules.
QString faultInLockCapture(const Recording& recording, bool fifo) {
    using enum LockStep;
    int holder = kNobody;
    std::deque<int> line;
    for (std::int64_t at = 1; at <= recording.last(); ++at) {
        const Event& event = recording.eventInto(at);
        const auto step = event.step<LockStep>();
        if (at > 1 && event.time < recording.eventInto(at - 1).time) return "time went back";
        if (step == TookTicket || step == SwappedTail || step == SetPending) line.push_back(event.thread);
        if (acquires(step)) {
            if (std::exchange(holder, event.thread) != kNobody) return "two holders";
            if (fifo && !line.empty() && line.front() != event.thread) return "out of order";
            if (!line.empty()) line.pop_front();
        }
        if (releases(step) && std::exchange(holder, kNobody) != event.thread) return "released by another";
    }
    return {};
}

// A lane's tag tells a scene's locks apart.
bool hasTwoHolders(const Scene& scene) {
    std::set<std::int64_t> held;
    for (int thread = 0; thread < scene.threads(); ++thread) {
        const Lane lane = scene.lane(thread);
        if (lane.activity == Lane::Activity::Holding && !held.insert(lane.tag).second) return true;
    }
    return false;
}

QString faultInRcuScene(const RcuScene& scene) {
    for (int reader = 0; reader < scene.readers(); ++reader) {
        const std::int64_t version = scene.reader(reader).version;
        if (version == 0) continue;
        if (version < scene.oldest() || version > scene.current())
            return "a reader holds a version that does not exist";
        if (scene.updater() == RcuScene::Updater::Writing) return "a reader is inside with the writer";
    }
    return {};
}

QString faultInCredcacheCapture(const Recording& recording) {
    QString fault;
    recording.replay(0, recording.last(), [&fault](std::int64_t, const Scene& any) {
        const auto& scene = dynamic_cast<const CredcacheScene&>(any);
        if (!isSound(scene.protocol())) return;
        for (const CredcacheScene::Entry& entry : scene.entries()) {
            std::int64_t references = 0;
            for (int thread = 0; thread < scene.threads(); ++thread)
                references += std::ranges::count(scene.thread(thread).references, entry.serial);
            if (entry.chained && entry.word.count() != references + idleCount(scene.protocol()))
                fault = "a count is not its references";
            if (entry.life == CredLife::Freed && references > 0) fault = "a freed credential is held";
        }
    });
    return fault;
}

#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
constexpr int kCapturesEach = 3; // each takes many times as long
#else
constexpr int kCapturesEach = 8;
#endif

QString faultInScene(const Scene& scene) {
    if (const auto* rcu = dynamic_cast<const RcuScene*>(&scene)) return faultInRcuScene(*rcu);
    if (hasTwoHolders(scene)) return "two holders";
    const auto* counter = dynamic_cast<const CounterScene*>(&scene);
    const bool drifted =
        counter != nullptr && std::abs(counter->exact() - counter->count()) > counter->shape().driftBound();
    return drifted ? "drift past its bound" : "";
}

QString faultIn(const Recording& recording) {
    if (dynamic_cast<const CredcacheScene*>(&recording.present()) != nullptr)
        return faultInCredcacheCapture(recording);
    if (const auto* lock = dynamic_cast<const SpinlockScene*>(&recording.present())) {
        return faultInLockCapture(recording, isFifo(lock->kind()));
    }
    QString fault;
    recording.replay(0, recording.last(), [&fault](std::int64_t, const Scene& scene) {
        if (!fault.isEmpty()) return;
        fault = faultInScene(scene);
    });
    return fault;
}

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void fullSpeedCapturesShowOnlyWhatCanHappen_data() { addEveryVariant(); }
    void fullSpeedCapturesShowOnlyWhatCanHappen() {
        const Host host = Host::detect();
        std::int64_t events = 0;
        // Timestamps cross most with no work at all, and threads are descheduled most when there are too
        // many.
        for (const int threads : {2, host.usableCpus() + 3}) {
            for (const bool noWork : {false, true}) {
                Config config = configOfRow(threads);
                for (const Setting& setting : config.lab().settings) {
                    if (noWork && setting.unit == Unit::Nanoseconds) config.set(setting.key, 0);
                }
                if (config.lab().name == "rcu")
                    config.set("fanout", 2).set("updates_per_second", 50000).set("reclaim", noWork ? 1 : 0);
                TimedRun run(config, host, {.probe = ProbeKind::Trace});
                for (int round = 0; round < kCapturesEach; ++round) {
                    const Recording recording = capture(run);
                    QCOMPARE(faultIn(recording), QString());
                    events += recording.last();
                }
                QCOMPARE(brokenAfter(run), QString());
            }
        }
        QVERIFY(events > 1000);
    }

    // The lookup's first event saw a flag that has since been set again, so it fits nowhere exactly. That
    // must not let the collector run ahead, and free what the lookup is about to find.
    void aFreeComesAfterEveryReadSectionThatFoundTheCredential() {
        using enum CredStep;
        const auto raised = static_cast<std::int64_t>(CountWord{}.after(1).bits);
        const CredcacheScene start({.protocol = CredProtocol::Ordered,
                                    .nextSerial = 3,
                                    .entries = {{.serial = 1, .uid = 1000}, {.serial = 2, .uid = 1001}},
                                    .references = {{}}});
        const Trace lookup{{Event::of(0, Confirmed, {0, 2}, 1), Event::of(0, Left, {1001, 2}, 1),
                            Event::of(0, Searched, {1000, 1}, 2), Event::of(0, Incremented, {0, 1}, 6),
                            Event::of(0, BackedOut, {raised, 1}, 7), Event::of(0, Left, {1000, 0}, 7)}};
        const Trace collector{{Event::of(1, Cleared, {0, 1}, 3), Event::of(1, SawCount, {0, 1}, 3),
                               Event::of(1, Unchained, {0, 1}, 4), Event::of(1, Destroyed, {0, 1}, 5),
                               Event::of(1, GraceBegan, {}, 5), Event::of(1, Freed, {0, 1}, 8)}};

        const Merged merged = mergeTraces(start, {lookup, collector}, 100, 100);
        QVERIFY(merged.consistent);
        QCOMPARE(merged.events.size(), 12);
        QVERIFY(merged.events.back().is(Freed));
    }

    // A use after free may carry a clock reading from long before it.
    void aUseAfterFreeComesAfterTheFree() {
        using enum CredStep;
        const CredcacheScene start({.protocol = CredProtocol::V1,
                                    .nextSerial = 2,
                                    .entries = {{.serial = 1, .chained = false, .life = CredLife::Dying}},
                                    .references = {{1}}});
        const Trace lookup{{Event::of(0, Used, {1000, 1, static_cast<int>(CredFault::UseAfterFree)}, 1)}};
        const Trace collector{{Event::of(1, Freed, {0, 1}, 8)}};

        const Merged merged = mergeTraces(start, {lookup, collector}, 100, 100);
        QCOMPARE(merged.events.size(), 2);
        QVERIFY(merged.events.front().is(Freed));
    }

    void aCaptureDuringAStallStartsFromTheStall() {
        TimedRun run(configOf("rcu", "rcu", 2).set("hold_reader", 1), Host::detect(),
                     {.probe = ProbeKind::Trace});
        waitUntil([&run] { return run.metrics(run.tally()).at("pending_bytes") >= 20 * 1024; });
        std::unique_ptr<Scene> start;
        waitUntil([&] { // versions also pile up while R1 has yet to be given a CPU
            start = capture(run).sceneAt(0);
            return dynamic_cast<const RcuScene&>(*start).reader(0).held;
        });
        const auto& scene = dynamic_cast<const RcuScene&>(*start);
        QVERIFY(scene.current() - scene.oldest() >= 20);
        QCOMPARE(scene.tree().segments.total(), scene.current() - scene.oldest());

        run.adjust("hold_reader", 0);
        waitUntil([&run] { return run.metrics(run.tally()).at("pending_bytes") < 10 * 1024; });
        QCOMPARE(brokenAfter(run), QString());
    }

    void aCaptureOfThreadsThatAllWaitIsEmptyButEnds() {
        TimedRun run(configOf("rcu", "rwlock", 1).set("hold_reader", 1), Host::detect(),
                     {.probe = ProbeKind::Trace});
        const auto writerWaits = [](const Recording& recording) {
            return recording.last() == 0 && dynamic_cast<const RcuScene&>(recording.present()).updater() ==
                                                RcuScene::Updater::WaitingToWrite;
        };
        waitUntil([&] { return writerWaits(capture(run)); });
        QCOMPARE(brokenAfter(run), QString());
    }
};

} // namespace lockstep::threads

QTEST_APPLESS_MAIN(lockstep::threads::CaptureTest)
#include "capture_test.moc"
