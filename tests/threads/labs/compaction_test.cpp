#include "support/labs.h"
#include "threads/labs/compaction/compaction_scene.h"
#include "threads/labs/compaction/compaction_workload.h"

namespace lockstep::threads {
namespace {

using namespace test;
using enum CompactionStep;
using Page = CompactionScene::Page;

constexpr int kFaulter = 2; // after two allocators

Config small(std::string_view variant) {
    Config config = configOf("compaction", variant, 3);
    return config.set("blocks", 6).set("block_pages", 8).set("unlock_pages", 8).set("slice_pages", 0);
}

Config loneFaulter(std::string_view variant) {
    return small(variant).setThreads(1).set("faulter_percent", 100);
}

using ZoneRun = OpenRun<CompactionWorkload>;

bool next(PacedRun& run, int thread, CompactionStep step, Cause cause) {
    const Event event = run.step(thread);
    return event.is(step) && static_cast<Cause>(event.value) == cause;
}

auto pagesIn(const PacedRun& run, Page::State state) {
    return std::ranges::count(sceneOf<CompactionScene>(run).pages(), state, &Page::state);
}

// Leaves the faulter with the LRU lock, two pages into its scan, and the first allocator spinning on it.
bool queueBehindTheScan(PacedRun& run) {
    return makes(run, kFaulter, Faulted, Locked, NoBlock, Locked, ScannedMovable, ScannedMovable) &&
           makes(run, 0, Locked, Allocated, Queued);
}

bool sceneMatchesZone(ZoneRun& run) {
    const auto& scene = sceneOf<CompactionScene>(run);
    const Zone& zone = run.inside().zone();
    for (int page = 0; page < zone.shape.pages(); ++page) {
        if (zone.free.contains(page) != (scene.page(page).state == Page::Free)) return false;
        if (zone.lru.contains(page) != (scene.page(page).state == Page::Used)) return false;
    }
    return true;
}

QString brokenBy(const std::function<void(Zone&)>& damage) {
    ZoneRun run(small("wait"));
    damage(run.inside().zone());
    return brokenAfter(run);
}

int firstOf(const PageSet& list) {
    int page = 0;
    while (!list.contains(page)) ++page;
    return page;
}

} // namespace

class CompactionTest : public QObject {
    Q_OBJECT

private slots:
    void waitScansOnPastAWaiter() {
        PacedRun run(small("wait").set("unlock_pages", 4));
        QVERIFY(queueBehindTheScan(run) && makes(run, kFaulter, ScannedMovable, ScannedMovable));
        QVERIFY(isBlocked(run, 0));
        QCOMPARE(lastSentence(run), "T1 is still spinning on the LRU lock, which T3 holds for compaction.");
        QVERIFY(next(run, kFaulter, Unlocked, Cause::Interval) && makes(run, kFaulter, Queued));
        QVERIFY(makes(run, 0, Locked, Listed) && makes(run, kFaulter, Locked, ScannedMovable));
        QCOMPARE(brokenAfter(run), QString());
    }

    void abortGivesWayToAWaiterAndPutsItsPagesBack() {
        PacedRun run(small("abort"));
        QVERIFY(reaches(run, kFaulter, ScannedMovable));
        repeatUntil([&] { return pagesIn(run, Page::Source) > 0; },
                    [&] { QVERIFY(makes(run, kFaulter, ScannedMovable)); });
        QVERIFY(makes(run, 0, Locked, Allocated, Queued) && next(run, kFaulter, Aborted, Cause::Contended));
        QCOMPARE(lastSentence(run),
                 "T3 saw T1 waiting for the LRU lock, so it unlocked and gave up compacting.");
        QVERIFY(makes(run, 0, Locked, Listed) && makes(run, kFaulter, Locked, Relinked, FellBack));
        QCOMPARE(pagesIn(run, Page::Source), 0);
        QCOMPARE(brokenAfter(run), QString());
    }

    void syncGivesWayAndQueuesAgain() {
        PacedRun run(small("sync"));
        QVERIFY(queueBehindTheScan(run) && next(run, kFaulter, Unlocked, Cause::Contended));
        QVERIFY(makes(run, kFaulter, Queued) && makes(run, 0, Locked, Listed));
        QVERIFY(makes(run, kFaulter, Locked) && reaches(run, kFaulter, GotHugePage));
        QCOMPARE(run.tally().count(CompactionCount::Faults), 1U);
        QCOMPARE(brokenAfter(run), QString());
    }

    void abortShunsAZoneLockThatHasAWaiter() {
        PacedRun run(small("abort"));
        QVERIFY(reaches(run, kFaulter, Unlocked) && makes(run, 0, Locked) && makes(run, 1, Queued));
        // The first allocator holds the zone lock throughout, so the faulter cannot have taken it.
        QVERIFY(next(run, kFaulter, Aborted, Cause::Contended));
        QVERIFY(makes(run, kFaulter, Locked, Relinked, FellBack));
        QCOMPARE(brokenAfter(run), QString());
    }

    void abortWaitsForAZoneLockThatIsMerelyHeld() {
        PacedRun run(small("abort"));
        QVERIFY(reaches(run, kFaulter, Unlocked) && makes(run, 0, Locked));
        QVERIFY(makes(run, kFaulter, Queued) && isBlocked(run, kFaulter));
        QVERIFY(makes(run, 0, Allocated) && makes(run, kFaulter, Locked, ScannedFree));
        QCOMPARE(brokenAfter(run), QString());
    }

    void finishBlockTakesTheLockAnywayAndStopsAfterOneBlock() {
        ZoneRun run(small("finish-block"));
        // A page that is on neither list cannot be moved, so the first block cannot come free.
        Zone& zone = run.inside().zone();
        const int pinned = firstOf(zone.free);
        QVERIFY(pinned < 8 && zone.free.erase(pinned));
        QVERIFY(reaches(run, kFaulter, NoBlock) && makes(run, 0, Locked, Allocated, Locked));
        QVERIFY(makes(run, kFaulter, TrylockFailed, Queued) && makes(run, 0, Listed));
        QVERIFY(reaches(run, kFaulter, Copied) && makes(run, kFaulter, Locked, Relinked, Locked, NoBlock));
        QVERIFY(next(run, kFaulter, FellBack, Cause::Contended));
        QCOMPARE(pagesIn(run, Page::Target), 0);
        zone.free.insert(pinned);
        QCOMPARE(brokenAfter(run), QString());
    }

    void aLoneFaulterNeverGivesUp_data() { addVariantsOf("compaction"); }
    void aLoneFaulterNeverGivesUp() {
        QFETCH(const QByteArray, variant);
        PacedRun run(loneFaulter(variant.constData()));
        for (int fault = 0; fault < 5; ++fault) QVERIFY(reaches(run, 0, GotHugePage));
        QCOMPARE(run.tally().count(CompactionCount::Faults), 5U);
        QCOMPARE(brokenAfter(run), QString());
    }

    void onlyAbortGivesUpAtTheEndOfItsSlice_data() { addVariantsOf("compaction"); }
    void onlyAbortGivesUpAtTheEndOfItsSlice() {
        QFETCH(const QByteArray, variant);
        PacedRun run(loneFaulter(variant.constData()).set("slice_pages", 3).set("unlock_pages", 4));
        if (variant == "abort") {
            QVERIFY(reaches(run, 0, FellBack));
            QCOMPARE(run.tally().count(CompactionCount::ReschedAborts), 1U);
        } else {
            QVERIFY(reaches(run, 0, Rescheduled) && reaches(run, 0, GotHugePage));
            QCOMPARE(run.tally().count(CompactionCount::Faults), 1U);
        }
        QCOMPARE(brokenAfter(run), QString());
    }

    void theScannersMeetWhenTooLittleIsFree() {
        PacedRun run(loneFaulter("wait").set("used_percent", 90));
        QVERIFY(reaches(run, 0, FellBack));
        QCOMPARE(run.tally().count(CompactionCount::ScannersMet), 1U);
        QCOMPARE(metricsOf(run).at("fallback_rate"), 1);
        QCOMPARE(brokenAfter(run), QString());
    }

    void aSingleThreadIsToldThatNothingContends() {
        QVERIFY(CompactionWorkload(loneFaulter("wait")).warnings().at(0).starts_with("One thread"));
        QVERIFY(CompactionWorkload(small("wait")).warnings().empty());
    }

    void theSceneShowsTheRealPagesAtEveryStep_data() { addVariantsOf("compaction"); }
    void theSceneShowsTheRealPagesAtEveryStep() {
        QFETCH(const QByteArray, variant);
        ZoneRun run(small(variant.constData()).setThreads(4).set("io_ns", 10'000).set("slice_pages", 70));
        for (int step = 0; step < 1500; ++step) {
            QVERIFY(run.stepAny() && sceneMatchesZone(run));
            QVERIFY(lastSentence(run).ends_with('.'));
        }
        QVERIFY(sceneOf<CompactionScene>(run).score().hugePages > 0);
        QCOMPARE(brokenAfter(run), QString());
    }

    // ---- Each check can fail

    void aPageWithTwoOwnersOrNone() {
        const QString expected("every page has exactly one owner");
        QCOMPARE(brokenBy([](Zone& zone) { zone.free.insert(firstOf(zone.lru)); }), expected);
        QCOMPARE(brokenBy([](Zone& zone) { zone.free.erase(firstOf(zone.free)); }), expected);
    }

    void aCopyThatGoesWrong() {
        ZoneRun run(small("wait"));
        QVERIFY(reaches(run, kFaulter, Copied));
        const auto& pages = sceneOf<CompactionScene>(run).pages();
        const auto copy = std::ranges::find(pages, Page::Filled, &Page::state) - pages.begin();
        run.inside().zone().contentsOf(static_cast<int>(copy)) = 0;
        QCOMPARE(brokenAfter(run), QString("contents survive migration"));
    }

    void aLockLeftHeld() {
        BareProbe probe;
        QCOMPARE(brokenBy([&probe](Zone& zone) { zone.lruLock.tryLock(ZoneSite::Scan, probe); }),
                 QString("a fault leaves no page isolated and no lock held"));
    }

    void aFaultThatNeverEnds() {
        ZoneRun run(small("abort"));
        QCOMPARE(brokenByExtra(run, CompactionCount::Faults),
                 QString("each fault ends in a huge page or a fallback"));
    }

    void anAbortWithNoCause() {
        using enum CompactionCount;
        const QString expected("only async compaction gives up, and only with cause");
        for (const Config& config : {small("wait"), small("sync"), loneFaulter("abort")}) {
            for (const CompactionCount abort : {ContendedAborts, ReschedAborts}) {
                ZoneRun run(config);
                QCOMPARE(brokenByExtra(run, Faults, abort), expected);
            }
        }
    }
};

} // namespace lockstep::threads

QTEST_APPLESS_MAIN(lockstep::threads::CompactionTest)
#include "compaction_test.moc"
