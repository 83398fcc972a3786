#include <QTemporaryDir>
#include <QTest>

#include "base/lock_stat.h"
#include "base/log.h"
#include "base/units.h"

namespace lockstep {

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersHaveThreeDigits() {
        QCOMPARE(threeDigits(0), "0");
        QCOMPARE(threeDigits(0.012345), "0.0123");
        QCOMPARE(threeDigits(0.99996), "1.00");
        QCOMPARE(threeDigits(-12.36), "-12.4");
        QCOMPARE(threeDigits(98765), "98800");
        QCOMPARE(formatCount(12), "12");
        QCOMPARE(formatCount(999'600), "1.00 M");
        QCOMPARE(formatDuration(1500), "1.50 µs");
        QCOMPARE(formatBytes(31.0 * 1024 * 1024), "31.0 MiB");
        QCOMPARE(formatValue(2.5e6, Unit::PerSecond), "2.50 M/s");
    }

    void wholeNumbersAreGrouped() {
        QCOMPARE(withCommas(999), "999");
        QCOMPARE(withCommas(-130816), "-130,816");
        QCOMPARE(withCommas(1000000), "1,000,000");
        QCOMPARE(withSign(4096), "+4,096");
        QCOMPARE(withSign(0), "0");
        QCOMPARE(withSign(-4), "−4");
        QCOMPARE(plural(1, "page"), "1 page");
        QCOMPARE(plural(0, "page"), "0 pages");
    }

    void lockStatHasTheKernelsLayout() {
        const std::vector<LockStatRow> rows{{.name = "demo",
                                             .conBounces = 3,
                                             .contentions = 4,
                                             .wait = {0.5, 4, 10},
                                             .acqBounces = 7,
                                             .acquisitions = 8,
                                             .hold = {1, 3, 12},
                                             .waiterSites = {{"waiter", 4}},
                                             .holderSites = {{"holder", 4}}}};
        const QStringList lines = QString::fromStdString(lockStatText(rows)).split('\n');
        QCOMPARE(lines[0], "lock_stat version 0.4");
        QCOMPARE(lines[1], QString(221, '-'));
        QCOMPARE(lines[2].simplified(),
                 "class name con-bounces contentions waittime-min waittime-max waittime-total waittime-avg "
                 "acq-bounces acquisitions holdtime-min holdtime-max holdtime-total holdtime-avg");
        // The averages are over contentions and over acquisitions.
        QCOMPARE(lines[5].simplified(), "demo: 3 4 0.50 4.00 10.00 2.50 7 8 1.00 3.00 12.00 1.50");
        QCOMPARE(lines[5].indexOf(':'), 40);
        QCOMPARE(lines[5].size(), lines[2].size());
        QVERIFY(lines[7].endsWith("] waiter"));
        QVERIFY(lines[9].endsWith("] holder"));
    }

    void theLogRotates() {
        const QTemporaryDir folder;
        log::open(folder.filePath("new/test.log").toStdString(), false);
        for (int line = 0; line < 6000; ++line) log::debug(std::string(1000, 'x'));
        QCOMPARE(QDir(folder.filePath("new")).entryList(QDir::Files).size(), 4);
        QVERIFY(QFileInfo(folder.filePath("new/test.log")).size() <= 1 << 20);
    }

    void anUnwritableLogIsNoError() {
        QVERIFY_THROWS_NO_EXCEPTION(log::open("/dev/null/lockstep.log", false));
    }
};

} // namespace lockstep

QTEST_APPLESS_MAIN(lockstep::TextTest)
#include "text_test.moc"
