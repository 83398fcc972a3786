#include "support/labs.h"
#include "threads/labs/writer/writer_scene.h"
#include "threads/labs/writer/writer_workload.h"
#include "threads/runtime/bare_probe.h"

namespace lockstep::threads {
namespace {

using namespace test;
using enum WriterStep;
using WriterRun = OpenRun<WriterWorkload>;

constexpr int kEncryptor = 0;
constexpr int kWriter = 1;
constexpr int kAudio = 2;
constexpr int kHog = 3;

Config small(std::string_view variant) {
    Config config = configOf("writer", variant, 1).set("depth", 4).set("hogs", 1).set("slice_ticks", 4);
    return config.set("watchdog_ticks", 40).set("audio_period_ticks", 12).set("audio_ticks", 2);
}

const WriterScene& shown(const PacedRun& run) {
    return sceneOf<WriterScene>(run);
}

void fillTheQueue(PacedRun& run) {
    repeatUntil([&] { return isBlocked(run, kEncryptor); }, [] {});
}

// Runs the modelled CPU with a tree that is never empty.
void saturate(PacedRun& run, std::int64_t ticks) {
    for (const std::int64_t end = shown(run).cpu().now() + ticks; shown(run).cpu().now() < end;) {
        fillTheQueue(run);
        run.step(shown(run).shape().threadOf(shown(run).cpu().current()));
    }
}

// Leaves the writer on the CPU with a full batch.
bool startABatch(PacedRun& run) {
    fillTheQueue(run);
    return reaches(run, kHog, Rescheduled) && makes(run, kWriter, TookTree);
}

Metrics saturated(const Config& config) {
    PacedRun run(config);
    saturate(run, 300);
    return metricsOf(run);
}

// The most submissions that followed a raised flag before the writer rescheduled.
int mostAfterTheFlag(const Recording& recording) {
    int most = 0;
    int since = -1;
    for (const Event& event : recording.events()) {
        if (event.is(Rescheduled)) since = -1;
        if (!event.is(Submitted)) continue;
        if (since >= 0 || (event.extra & ModelCpu::FlagRaised) != 0) most = std::max(most, ++since);
    }
    return most;
}

} // namespace

class WriterTest : public QObject {
    Q_OBJECT

private slots:
    void theModelSharesTheCpuByLinuxsWeights() {
        for (const auto& [high, perMille] : {std::pair(false, 500), std::pair(true, 989)}) {
            ModelCpu cpu(
                {.hogs = 1, .highPriority = high, .slice = 4, .watchdog = 100, .audioPeriod = 1 << 30});
            int writersTicks = 0;
            for (int tick = 0; tick < 100'000; ++tick) {
                writersTicks += cpu.current() == ModelCpu::kWriter ? 1 : 0;
                cpu.tick(tick == 0);
                if (cpu.needResched()) cpu.schedule();
            }
            QCOMPARE((writersTicks + 50) / 100, perMille);
        }
    }

    void withNoReschedulePointNobodyElseRunsAndTheWatchdogFires() {
        PacedRun run(small("no-resched"));
        QVERIFY(startABatch(run));
        saturate(run, 40);
        QCOMPARE(metricsOf(run).at("soft_lockups"), 0);
        saturate(run, 8);
        QCOMPARE(metricsOf(run).at("soft_lockups"), 1);
        QCOMPARE(metricsOf(run).at("longest_hold_ticks"), 48);
        QCOMPARE(metricsOf(run).at("missed_share"), 1);
        QVERIFY(run.workload().warnings().at(0).starts_with("Soft lockup on the modelled CPU"));
        QVERIFY(isBlocked(run, kHog) && isBlocked(run, kAudio));
        QCOMPARE(lastSentence(run), "A is runnable, but W has the CPU.");
        QCOMPARE(brokenAfter(run), QString());
    }

    void theWriterYieldsWithinItsStrideAndTheWatchdogIsSilent() {
        for (const char* variant : {"resched", "high-priority"}) {
            for (const int every : {1, 7}) {
                PacedRun run(small(variant).set("resched_every", every));
                saturate(run, 150);
                const int most = mostAfterTheFlag(run.recording());
                QVERIFY(most <= every && (every == 1 || most > 1));
                QCOMPARE(metricsOf(run).at("soft_lockups"), 0);
                QCOMPARE(brokenAfter(run), QString());
            }
        }
    }

    void reschedulingCostsLatencyAndPriorityBuysItBackWithAudio() {
        const Metrics before = saturated(small("no-resched"));
        const Metrics fair = saturated(small("resched"));
        const Metrics favoured = saturated(small("high-priority"));
        QVERIFY(before.at("longest_hold_ticks") >= 10 * fair.at("longest_hold_ticks"));
        QVERIFY(fair.at("write_latency_ticks") > 2 * before.at("write_latency_ticks"));
        QVERIFY(fair.at("write_latency_ticks") > 2 * favoured.at("write_latency_ticks"));
        QVERIFY(before.at("watchdog_peak_ticks") > 40);
        QCOMPARE(favoured.at("watchdog_peak_ticks"), 4); // a slice, however long it holds the CPU
        QVERIFY(favoured.at("longest_hold_ticks") > 40);
        QCOMPARE(fair.at("missed_deadlines"), 0);
        QVERIFY(favoured.at("missed_share") > 0.5);
    }

    void aWakeUpJustAfterTheWriterSleepsIsNotLost() {
        PacedRun run(small("no-resched"));
        QVERIFY(startABatch(run) && reaches(run, kWriter, Slept) && isBlocked(run, kWriter));
        QVERIFY(makes(run, kEncryptor, Began, Inserted));
        QVERIFY(lastSentence(run).ends_with("found the writer asleep, and woke it."));
        saturate(run, 10);
        QVERIFY(shown(run).score().submitted > 4);
        QCOMPARE(brokenAfter(run), QString());
    }

    void aWriterThatSleepsAfterALockupIsNotStarvedInTurn() {
        PacedRun run(small("no-resched"));
        QVERIFY(startABatch(run));
        saturate(run, 100);
        QVERIFY(reaches(run, kWriter, Slept));
        const int before = shown(run).score().submitted;
        saturate(run, 20);
        QVERIFY(shown(run).score().submitted > before);
    }

    void batchesAreSortedThoughEncryptorsFinishOutOfOrder() {
        PacedRun run(small("resched").setThreads(3).set("depth", 8).parse("sectors", "sequential"));
        for (const int encryptor : {0, 1, 2}) QVERIFY(makes(run, encryptor, Began));
        for (const int encryptor : {2, 0, 1}) QVERIFY(makes(run, encryptor, Inserted));
        const int writer = shown(run).shape().threadOf(ModelCpu::kWriter);
        QVERIFY(reaches(run, writer + ModelCpu::kFirstHog, Rescheduled) && makes(run, writer, TookTree));
        for (const int sector : {0, 1, 2}) QCOMPARE(run.step(writer).value, sector);
    }

    void theSceneShowsTheRealQueueAtEveryStep() {
        for (const Variant& variant : findLab("writer").variants) {
            const Config config = small(variant.name).setThreads(2).set("hogs", 2).set("tick_ns", 2000);
            WriterRun run(config, writerShape(config).reschedEvery);
            for (int step = 0; step < 600; ++step) {
                QVERIFY(run.stepAny() && lastSentence(run).ends_with('.'));
                QVERIFY(std::ranges::equal(shown(run).queue().tree, run.inside().queue().tree, {},
                                           &WriterScene::Item::serial, &Write::serial));
                QVERIFY(shown(run).inFlight() <= 4);
            }
            QVERIFY(shown(run).score().submitted > 20);
            QCOMPARE(brokenAfter(run), QString());
        }
    }

    // ---- Each check can fail

    void aWriteLostOrSubmittedTwice() {
        for (const bool twice : {false, true}) {
            WriterRun run(small("no-resched"), 0);
            QVERIFY(startABatch(run) && makes(run, kWriter, Submitted));
            std::deque<Write>& batch = run.inside().batch();
            twice ? batch.push_back(batch.back()) : batch.pop_back();
            QCOMPARE(brokenAfter(run), QString("each write is submitted exactly once"));
        }
    }

    void anUnsortedBatch() {
        WriterRun run(small("no-resched"), 0);
        QVERIFY(startABatch(run));
        std::ranges::reverse(run.inside().batch());
        QVERIFY(makes(run, kWriter, Submitted, Submitted));
        QVERIFY(brokenAfter(run).contains("sectors never decrease within a batch"));
    }

    void aWriteTooMany() {
        WriterRun run(small("no-resched"), 0);
        QVERIFY(startABatch(run));
        BareProbe probe;
        run.inside().queue().complete(probe);
        QVERIFY(makes(run, kEncryptor, Began, Inserted));
        QVERIFY(brokenAfter(run).contains("writes in flight never exceed the depth"));
    }

    void aLostWakeUp() {
        WriterRun run(small("resched"), 1);
        QVERIFY(makes(run, kEncryptor, Began, Inserted));
        run.inside().queue().wakeup = false;
        QCOMPARE(brokenAfter(run), QString("no wake-up of the writer is lost"));
    }

    void aFixWithNoReschedulePoint() {
        WriterRun run(small("resched"), 0);
        saturate(run, 60);
        QCOMPARE(brokenAfter(run), QString("the writer yields at its first reschedule point after the flag; "
                                           "with reschedule points, the watchdog stays silent"));
    }
};

} // namespace lockstep::threads

QTEST_APPLESS_MAIN(lockstep::threads::WriterTest)
#include "writer_test.moc"
