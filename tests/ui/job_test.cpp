#include "ui/controls/job.h"

#include <sched.h>
#include <QSemaphore>
#include <QTest>

#include <stdexcept>

using lockstep::ui::CancelFlag;
using lockstep::ui::Job;

namespace {

// Lets one thread wait for another to reach a point.
class Gate {
public:
    void open() { opened_.release(); }
    bool pass() { return opened_.tryAcquire(1, kPatienceMs); }

private:
    static constexpr int kPatienceMs = 60'000;
    QSemaphore opened_;
};

// Work that goes on until it is cancelled, and says how it ended.
auto untilCancelled(Gate& started) {
    return [&started](const CancelFlag& run) {
        started.open();
        const QDeadlineTimer deadline(60'000);
        while (!run.cancelled && !deadline.hasExpired()) QThread::yieldCurrentThread();
        return QString(run.cancelled ? "cancelled" : "never cancelled");
    };
}

auto returning(const QString& result) {
    return [result](const CancelFlag&) { return result; };
}

int allowedCpus() {
    cpu_set_t mask;
    return sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : -1;
}

} // namespace

class JobTest : public QObject {
    Q_OBJECT

    QStringList heard_;
    Job<>::Failed deliver_ = [this](const QString& result) { heard_ << result; };
    Job<>::Failed fail_ = [this](const QString& why) { heard_ << "failed: " + why; };

private slots:
    void init() { heard_.clear(); }

    void worksElsewhereAndDeliversHere() {
        const QThread* worker = nullptr;
        const QThread* receiver = nullptr;
        Job<> job;
        job.start([](const CancelFlag&) { return QThread::currentThread(); },
                  [&](const QThread* result) {
                      QVERIFY(!job.running());
                      worker = result;
                      receiver = QThread::currentThread();
                  },
                  fail_);
        QVERIFY(job.running());
        QTRY_COMPARE(receiver, thread());
        QVERIFY(worker != thread());
    }

    void aNewRunCancelsTheLastAndSkipsThoseThatWait() {
        Gate started;
        Gate mayEnd;
        bool cancelled = false;
        bool skippedOneRan = false;
        Job<> job;
        job.start(
            [&](const CancelFlag& run) {
                started.open();
                cancelled = mayEnd.pass() && run.cancelled;
                return QString("first");
            },
            deliver_, fail_);
        QVERIFY(started.pass());
        job.start(
            [&](const CancelFlag&) {
                skippedOneRan = true;
                return QString("second");
            },
            deliver_, fail_);
        job.start(returning("third"), deliver_, fail_);
        mayEnd.open();
        job.finish();
        QCOMPARE(heard_, QStringList{"third"});
        QVERIFY(cancelled);
        QVERIFY(!skippedOneRan);
    }

    void whatIsAlreadyPostedIsDroppedToo() {
        Gate posted;
        Job<> job;
        job.start(
            [this](const Job<>::Run& run) {
                run.post([this] { heard_ << "progress"; });
                return QString("result");
            },
            deliver_, fail_);
        job.enqueue([&posted] { posted.open(); }, [](const QString&) {});
        QVERIFY(posted.pass());
        job.abandon();
        QVERIFY(!job.running());
        job.finish();
        QCOMPARE(heard_, QStringList());
    }

    void aCancelledRunStillDelivers() {
        Gate started;
        Job<> job;
        job.start(untilCancelled(started), deliver_, fail_);
        job.cancel();
        QVERIFY(job.running());
        job.finish();
        QCOMPARE(heard_, QStringList{"cancelled"});
    }

    void progressArrivesBeforeTheResult() {
        struct Counted : CancelFlag {
            std::atomic<int> steps{0};
        };
        Gate mayEnd;
        Job<Counted> job;
        job.start(
            [&](Job<Counted>::Run& run) {
                run.steps = 7;
                run.post([this] { heard_ << "half"; });
                return QString(mayEnd.pass() ? "whole" : "late");
            },
            deliver_, fail_);
        QTRY_COMPARE(heard_, QStringList{"half"});
        QCOMPARE(job.progress()->steps.load(), 7);
        mayEnd.open();
        job.finish();
        QCOMPARE(heard_, (QStringList{"half", "whole"}));
        QVERIFY(job.progress() == nullptr);
    }

    void anExceptionIsReportedAndTheNextRunMayStartFromThere() {
        Job<> job;
        job.start([](const CancelFlag&) -> QString { throw std::runtime_error("no café"); }, deliver_,
                  [&](const QString& why) {
                      fail_(why);
                      job.start(returning("tea"), deliver_, fail_);
                  });
        QTRY_COMPARE(heard_, (QStringList{"failed: no café", "tea"}));
    }

    void enqueuedWorkReportsEachOutcomeInOrder() {
        Job<> job;
        job.enqueue([] { throw std::runtime_error("disk full"); }, deliver_);
        job.enqueue([] {}, deliver_);
        job.abandon();
        job.finish();
        QCOMPARE(heard_, (QStringList{"disk full", ""}));
    }

    void destructionCancelsTheRunButLosesNoEnqueuedWork() {
        Gate started;
        QList<int> written;
        QString end;
        {
            Job<> job;
            job.start([&](const CancelFlag& run) { return end = untilCancelled(started)(run); }, deliver_,
                      fail_);
            for (const int each : {1, 2, 3}) job.enqueue([&written, each] { written << each; }, deliver_);
            QVERIFY(started.pass());
        }
        QCOMPARE(end, "cancelled");
        QCOMPARE(written, (QList{1, 2, 3}));
        QCoreApplication::processEvents();
        QCOMPARE(heard_, QStringList());
    }

    void aRunAfterFinishHasTheWindowsAffinity() {
        const auto pinItself = [] {
            cpu_set_t one{};
            CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
            if (sched_setaffinity(0, sizeof one, &one) != 0) throw std::runtime_error("not pinned");
        };
        Job<> job;
        job.enqueue(pinItself, deliver_);
        job.finish();
        job.start([](const CancelFlag&) { return QString::number(allowedCpus()); }, deliver_, fail_);
        job.finish();
        QCOMPARE(heard_, (QStringList{"", QString::number(allowedCpus())}));
    }
};

QTEST_GUILESS_MAIN(JobTest)
#include "job_test.moc"
