#include <deque>

#include "support/labs.h"
#include "threads/labs/spinlock/spinlock_picture.h"
#include "threads/runtime/probes.h"
#include "threads/sync/qspinlock.h"

namespace lockstep::threads {
namespace {

using namespace test;
using enum LockStep;

PacedRun paced(std::string_view variant, int threads) {
    return PacedRun(configOf("spinlock", variant, threads));
}

std::uint32_t wordOf(const PacedRun& run) {
    return sceneOf<SpinlockScene>(run).word();
}

// Stands for interrupts: each wait on one lock is interrupted by a handler that takes the next lock.
class Interrupted : public PacedProbe<LockStep> {
public:
    Interrupted(Seat& seat, std::deque<QSpinlock>& locks) : PacedProbe(seat), locks_(locks) {}

    // NOLINTNEXTLINE(misc-no-recursion)
    void spin() {
        if (next_ == locks_.size()) return PacedProbe::spin();
        QSpinlock& lock = locks_[next_++];
        lock.lock(*this);
        lock.unlock(*this);
    }

private:
    std::deque<QSpinlock>& locks_;
    std::size_t next_ = 0;
};

} // namespace

// Every test here drives real threads, one transition at a time. A paced run also checks that the word
// each thread saw is the word that the scene draws, so brokenAfter() ties the two together.
class LocksTest : public QObject {
    Q_OBJECT

private slots:
    void qspinlockFastPathAndPending() {
        auto run = paced("qspinlock", 2);
        QVERIFY(makes(run, 0, Acquired));
        QCOMPARE(wordOf(run), 0x001U);
        QVERIFY(makes(run, 1, FoundHeld, SetPending));
        QCOMPARE(wordOf(run), 0x101U);
        QVERIFY(isBlocked(run, 1));
        QCOMPARE(lastSentence(run), "T2 is still spinning, because T1 holds the lock.");
        QVERIFY(makes(run, 0, Released));
        QCOMPARE(wordOf(run), 0x100U);
        QVERIFY(makes(run, 1, PendingAcquired, Released));
        QCOMPARE(wordOf(run), 0U);
        QCOMPARE(brokenAfter(run), QString());
    }

    void qspinlockPendingAfterTheHolderHasLeft() {
        auto run = paced("qspinlock", 2);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FoundHeld) && makes(run, 0, Released));
        QVERIFY(makes(run, 1, SetPending));
        QCOMPARE(wordOf(run), 0x100U);
        QVERIFY(makes(run, 1, PendingAcquired));
        QCOMPARE(brokenAfter(run), QString());
    }

    void qspinlockWaitsBrieflyForAHandover() {
        auto run = paced("qspinlock", 4);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FoundHeld, SetPending) && makes(run, 0, Released));
        QVERIFY(makes(run, 2, FoundHeld) && makes(run, 3, FoundHeld));
        QVERIFY(makes(run, 3, AwaitedHandover, TookNode)); // the wait is bounded
        QVERIFY(makes(run, 1, PendingAcquired));
        QVERIFY(makes(run, 2, AwaitedHandover, SetPending)); // the hand-over freed the bit
        QCOMPARE(brokenAfter(run), QString());
    }

    void qspinlockQueuesBehindThePendingWaiter() {
        auto run = paced("qspinlock", 4);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FoundHeld, SetPending));
        QVERIFY(makes(run, 2, FoundHeld, TookNode, SwappedTail));
        QCOMPARE(wordOf(run), 0x000C0101U);
        QVERIFY(makes(run, 3, FoundHeld, TookNode, SwappedTail));
        QVERIFY(makes(run, 0, Released));
        QVERIFY(isBlocked(run, 2)); // the lock is free, but the pending waiter goes first
        QVERIFY(makes(run, 1, PendingAcquired, Released));

        QVERIFY(makes(run, 2, SawWordClear, SetLocked));
        QVERIFY(isBlocked(run, 2)); // its successor has not linked yet
        QVERIFY(makes(run, 3, Linked) && isBlocked(run, 3));
        QVERIFY(makes(run, 2, PromotedNext));
        QVERIFY(makes(run, 3, BecameHead) && isBlocked(run, 3)); // head, not owner
        QVERIFY(makes(run, 2, Released));
        QVERIFY(makes(run, 3, SawWordClear, EmptiedQueue));
        QCOMPARE(wordOf(run), 1U);
        QCOMPARE(brokenAfter(run), QString());
    }

    void qspinlockLoserLeavesAnothersPendingBit() {
        auto run = paced("qspinlock", 3);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FoundHeld) && makes(run, 2, FoundHeld));
        QVERIFY(makes(run, 1, SetPending));
        QVERIFY(makes(run, 2, LostPending, TookNode));
        QCOMPARE(wordOf(run), 0x101U);

        QVERIFY(makes(run, 0, Released) && makes(run, 1, PendingAcquired, Released));
        QVERIFY(makes(run, 2, TrylockAcquired)); // it never had to queue
        QCOMPARE(brokenAfter(run), QString());
    }

    void qspinlockStrayPendingBitFailsTheHeadsSwap() {
        auto run = paced("qspinlock", 4);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 3, FoundHeld));
        QVERIFY(makes(run, 1, FoundHeld, SetPending) && makes(run, 2, FoundHeld, TookNode, SwappedTail));
        QVERIFY(makes(run, 0, Released) && makes(run, 1, PendingAcquired, Released));
        QVERIFY(makes(run, 2, SawWordClear));

        QVERIFY(makes(run, 3, LostPending));
        QCOMPARE(wordOf(run), 0x000C0100U);
        QVERIFY(makes(run, 2, LostTail, SetLocked) && isBlocked(run, 2));
        QVERIFY(makes(run, 3, ClearedPending, TookNode, SwappedTail, Linked));
        QVERIFY(makes(run, 2, PromotedNext, Released));
        QCOMPARE(brokenAfter(run), QString());
    }

    void qspinlockUsesANodeForEachNestingLevelThenRetries() {
        QueueNodes nodes(3);
        std::deque<QSpinlock> locks;
        for (int level = 0; level <= qword::kNodesPerCpu; ++level) locks.emplace_back(nodes);
        // Thread 0 holds every lock, and threads 2 to 6 are pending on one each, so thread 1 has to queue.
        const auto body = [&](Seat& seat) -> std::uint64_t {
            PacedProbe<LockStep> probe(seat);
            if (seat.index == 0) {
                for (QSpinlock& lock : locks) lock.lock(probe);
                for (QSpinlock& lock : locks) lock.unlock(probe);
            } else if (seat.index == 1) {
                Interrupted(seat, locks).spin();
            } else {
                locks[static_cast<std::size_t>(seat.index - 2)].lock(probe);
                locks[static_cast<std::size_t>(seat.index - 2)].unlock(probe);
            }
            while (probe.running()) probe.spin();
            return 0;
        };
        Crew crew({.probe = ProbeKind::Paced, .cpus = std::vector<std::optional<int>>(7)}, body);
        const auto next = [&crew](int thread) { return crew.pacer().release(thread).value_or(Event{}); };

        for (int lock = 0; lock < 5; ++lock) {
            QVERIFY(next(0).is(Acquired) && next(2 + lock).is(FoundHeld) && next(2 + lock).is(SetPending));
        }
        for (int level = 0; level < qword::kNodesPerCpu; ++level) {
            QVERIFY(next(1).is(FoundHeld));
            QCOMPARE(next(1), Event::of(1, TookNode, {.value = level}));
            QVERIFY(next(1).is(SwappedTail));
            QCOMPARE(locks[static_cast<std::size_t>(level)].word(), qword::encodeTail(1, level) | 0x101);
        }
        QVERIFY(next(1).is(FoundHeld) && next(1).is(OutOfNodes));
        QCOMPARE(next(1).kind, Event::kNone);

        for (int lock = 0; lock < 5; ++lock) QVERIFY(next(0).is(Released));
        QVERIFY(next(6).is(PendingAcquired) && next(6).is(Released));
        QVERIFY(next(1).is(TrylockAcquired));
        crew.stop();
        QVERIFY(std::ranges::all_of(locks, &QSpinlock::idle));
    }

    void ticketServesInOrderOfArrival() {
        auto run = paced("ticket", 4);
        const std::vector<int> arrivals{2, 0, 3, 1};
        for (const int thread : arrivals) QVERIFY(makes(run, thread, TookTicket));
        QCOMPARE(sceneOf<SpinlockScene>(run).queue(), arrivals);
        for (auto turn = arrivals.begin(); turn != arrivals.end(); ++turn) {
            for (auto later = turn + 1; later != arrivals.end(); ++later) QVERIFY(isBlocked(run, *later));
            QVERIFY(makes(run, *turn, Served, Released));
        }
        QCOMPARE(brokenAfter(run), QString());
    }

    void mcsServesInOrderOfSwapsNotOfLinks() {
        auto run = paced("mcs", 4);
        QVERIFY(makes(run, 2, Acquired));
        for (const int thread : {0, 3, 1}) QVERIFY(makes(run, thread, SwappedTail));
        QVERIFY(makes(run, 1, Linked) && makes(run, 3, Linked));
        QVERIFY(makes(run, 2, SuccessorUnlinked) && isBlocked(run, 2));
        QVERIFY(makes(run, 0, Linked) && makes(run, 2, HandedOver));

        QVERIFY(isBlocked(run, 1) && isBlocked(run, 3) && makes(run, 0, SawOwnFlag, HandedOver));
        QVERIFY(isBlocked(run, 1) && makes(run, 3, SawOwnFlag, HandedOver));
        QVERIFY(makes(run, 1, SawOwnFlag, Released));
        QCOMPARE(brokenAfter(run), QString());
    }

    void tasLetsANewcomerOvertake() {
        auto run = paced("tas", 3);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FoundHeld) && makes(run, 0, Released));
        QVERIFY(makes(run, 2, Acquired));
        QVERIFY(lastSentence(run).ends_with("ahead of T2, which came earlier."));
        QCOMPARE(pictureOf(sceneOf<SpinlockScene>(run)).tokens[1].role, "overtaken 1×");
        QCOMPARE(brokenAfter(run), QString());
    }

    void ttasWaitersAllRushAndOneWins() {
        auto run = paced("ttas", 2);
        QVERIFY(makes(run, 0, SawFree) && makes(run, 1, SawFree));
        QVERIFY(makes(run, 1, Acquired) && makes(run, 0, LostSwap) && isBlocked(run, 0));
        QCOMPARE(brokenAfter(run), QString());
    }

    void mutexWakesOneSleeperWhoMayLose() {
        auto run = paced("mutex", 3);
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FoundHeld, FellAsleep) &&
                makes(run, 2, FoundHeld, FellAsleep));
        QVERIFY(makes(run, 0, ReleasedAndWoke));
        QVERIFY(isBlocked(run, 2) && makes(run, 1, Woke));
        QVERIFY(makes(run, 0, Acquired) && makes(run, 1, FellAsleep));
        QVERIFY(makes(run, 0, ReleasedAndWoke) && makes(run, 2, Woke, AcquiredMarked));
        QCOMPARE(brokenAfter(run), QString());
    }

    void thePictureShowsWhereEachWaiterSpins() {
        auto run = paced("qspinlock", 5);
        QVERIFY(makes(run, 0, Acquired) && reaches(run, 1, SetPending));
        QVERIFY(reaches(run, 3, SwappedTail) && reaches(run, 2, Linked));
        const LockPicture picture = pictureOf(sceneOf<SpinlockScene>(run));
        QCOMPARE(picture.word, "0x000C0101");
        QCOMPARE(picture.fields[0].pointsAt, 2);
        QCOMPARE(picture.tokens[0].zone, LockPicture::Zone::Holder);
        QCOMPARE(picture.tokens[4].zone, LockPicture::Zone::Outside);
        QCOMPARE((std::vector{picture.tokens[1].slot, picture.tokens[3].slot, picture.tokens[2].slot}),
                 (std::vector{0, 1, 2}));
        QVERIFY(!picture.tokens[0].hasNode && !picture.tokens[1].hasNode);
        QCOMPARE(picture.tokens[3].linksTo, 2);
        QVERIFY(picture.tokens[1].spinsOn != kNobody && picture.tokens[3].spinsOn != kNobody);
        QCOMPARE(picture.tokens[2].spinsOn, kNobody);
    }
};

} // namespace lockstep::threads

QTEST_APPLESS_MAIN(lockstep::threads::LocksTest)
#include "locks_test.moc"
