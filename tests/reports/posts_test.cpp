// Reports as people post them: several runs, chosen columns, and other text all round.

#include <QTemporaryDir>
#include <QTest>

#include "reports/call_graph.h"
#include "reports/runs.h"
#include "support/commands.h"
#include "support/reports.h"

using namespace lockstep;
using namespace lockstep::reports;

namespace {

constexpr auto kWaitRow = "5 10.00 us 4.00 us 2.00 us mutex f+0x1\n";
constexpr auto kFioRow = "j: (groupid=0, jobs=1): err= 0: pid=7\n  read: IOPS=2, BW=8KiB/s\n";
constexpr auto kBootRow = " 1 0 0 900000 20 700 0 0 1 2 30 40 1 1 98 0 0\n";
constexpr auto kBusyRow = " 9 0 0 900000 20 700 0 0 5 6 7000 8000 10 80 10 0 0\n";

// "Old 2, New 1": each run's label and rows.
QString runsOf(const Report& report) {
    QStringList runs;
    for (const Run& run : report.runs)
        runs << (QString::fromStdString(run.label) + " " + QString::number(run.endRow - run.firstRow))
                    .trimmed();
    return runs.join(", ");
}

// "r=1; b=0": the first row's cells, under the keys of such a list.
QString cellsOf(const Report& report, const QString& wanted) {
    QStringList cells;
    for (const QString& pair : wanted.split("; ")) {
        const std::string key = pair.section('=', 0, 0).toStdString();
        const bool label = std::ranges::count(report.schema->labels, key, &Label::key) > 0;
        cells << pair.section('=', 0, 0) + "=" +
                     (label ? QString::fromStdString(report.text(0, key))
                            : QString::number(report.number(0, key)));
    }
    return cells.join("; ");
}

void addCase(const char* name, const QString& text, const QString& expected) {
    QTest::newRow(name) << text << expected;
}

void addColumns() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
}

} // namespace

class PostsTest : public QObject {
    Q_OBJECT

private slots:
    void runs_data() {
        addColumns();
        const QString lock = kLockRow;
        const QString wait = kWaitRow;
        const QString fio = kFioRow;
        const QString vmstat = QString(kVmstatHeading) + kBootRow + kBusyRow;
        const QString busy = kBusyRow;
        addCase("labelled", "Old kernel:\n44.00% [k] f\n\nNew kernel:\n30.00% [k] f\n",
                "Old kernel 1, New kernel 1");
        addCase("no symbol in common", "== Before ==\n44.00% [k] f\n## After\n30.00% [k] g\n",
                "Before 1, After 1");
        addCase("a later row repeats", "5.10\n9.00% [k] f\n\n5.15\n9.00% [k] g\n1.00% [k] f\n",
                "5.10 1, 5.15 2");
        addCase("another thread", "A:\n9.00% w/1 [kernel] [k] f\nB:\n8.00% w/2 [kernel] [k] f\n", "A 1, B 1");
        addCase("only a blank line", "9.00% [k] f\n\n8.00% [k] f\n", "1, 1");
        addCase("a word under a graph", "9.00% [k] f\n|\n---f\ng\nPatched\n8.00% [k] f\n", "1, Patched 1");
        addCase("labels on the rows", "Before: 9.00% [k] f\nAfter: 8.00% [k] f\n", "Before 1, After 1");
        addCase("from grep", "a.txt: " + lock + "b.txt: " + lock, "a.txt 1, b.txt 1");
        addCase("a comment within", "9.00% a [k] f\n\nThat one is odd.\n\n8.00% b [k] f\n7.00% b [k] g\n",
                "3");
        addCase("two events",
                "# Samples: 1 of event 'a'\n9.00% [k] f\n# Samples: 1 of event 'b'\n8.00% [k] f\n", "2");
        addCase("one event twice", QString("# Samples: 1 of event 'a'\n9.00% [k] f\n").repeated(2), "1, 1");
        addCase("three", "1 CPU:\n" + lock + "2 CPUs:\n" + lock + "4 CPUs:\n" + lock,
                "1 CPU 1, 2 CPUs 1, 4 CPUs 1");
        addCase("a command between",
                "Stock:\n$ perf lock con -ab\n" + wait + "\nMine:\n$ perf lock con -ab\n" +
                    QString(wait).replace("0x1", "0x9"),
                "Stock 1, Mine 1");
        for (const QString between : {"-----\n", "=>\n", "```\n```\n", "> "})
            addCase(qPrintable("parted by " + between),
                    "# Overhead Symbol\n9.00% [k] f\n" + between + "8.00% [k] f\n", "1, 1");
        addCase("appended", "9.00% [k] f\n2.00% [k] g\n7.00% [k] h\n1.00% [k] g\n", "2, 2");
        addCase("a new top symbol", "5.10:\n9.00% [k] f\n2.00% [k] g\n5.15:\n7.00% [k] h\n",
                "5.10 2, 5.15 1");
        addCase("numbered files", "v-5.10.txt:9.00% [k] f\nv2.txt:8.00% [k] f\n", "v-5.10.txt 1, v2.txt 1");
        addCase("a remark that points back", "9.00% [k] f\n^^^ new after the patch\n8.00% [k] g\n", "2");
        addCase("lines of source",
                "# Overhead  Symbol  Source:Line\n9.00%  [k] f  a.c:1\n\n8.00%  [k] f  a.c:2\n", "2");
        addCase("a nearer caption", "Before:\nThe test:\n9.00% [k] f\nAfter:\nThe test:\n8.00% [k] f\n",
                "Before 1, After 1");
        addCase("like perf's own trailer", "threads: 8\n" + wait + "bad kernel:\n" + wait,
                "threads: 8 1, bad kernel 1");
        const QString table = "contended total wait max wait avg wait type caller\n" + wait;
        addCase("one run logged",
                "A:\nweb | " + table.chopped(1).replace("\n", "\nweb | ") + "\nB:\n" + table, "A 1, B 1");
        addCase("fio's settings", "bs=4k\n" + fio + "bs=8k\n" + fio, "bs=4k 1, bs=8k 1");
        addCase("a caller twice", wait + wait, "2");
        addCase("fio", "numjobs=1:\n" + fio + "\nnumjobs=2:\n" + fio + fio, "numjobs=1 1, numjobs=2 2");
        addCase("only fio's main line", QString("read: IOPS=2, BW=8KiB/s\n").repeated(2), "1, 1");
        addCase("fio's totals", fio + "\nRun status group 0 (all jobs):\n" + fio, "1, 1");
        addCase("vmstat", "ext4\n" + vmstat + "\nxfs\n" + vmstat, "ext4 2, xfs 2");
        addCase("vmstat appended", vmstat + busy.repeated(20) + vmstat, "22, 2");
        addCase("one heading for both", vmstat + "With the patch:\n" + busy, "2, With the patch 1");
        addCase("a screenful",
                vmstat + busy.repeated(19) + kVmstatHeading + QString(busy).replace("7000", "900"), "22");
    }

    void runs() {
        QFETCH(QString, text);
        const Report report = parsed(text);
        QTEST(runsOf(report), "expected");
        QCOMPARE(joined(report.warnings), "");
    }

    void eachRunReadsAsItDoesAlone() {
        for (const char* name :
             {"fio", "lock-stat", "perf-children", "perf-fractal", "perf-lock-stacks", "vmstat-wide"}) {
            const QString text = contentsOf(samplePath(name));
            const Report both = parsed("Before:\n" + text + "\nAfter:\n" + text);
            QVERIFY2(both.runs.size() == 2 && both.runs[1].label == "After", name);
            QCOMPARE(everythingIn(runOf(both, 1)), everythingIn(sample(name)));
        }
        const Report mixed = parsed(contentsOf(samplePath("perf-children")) + "\nAfter:\n" +
                                    contentsOf(samplePath("perf-fractal")));
        QCOMPARE(everythingIn(runOf(mixed, 0)), everythingIn(sample("perf-children")));
        QCOMPARE(everythingIn(runOf(mixed, 1)), everythingIn(sample("perf-fractal")));

        const Report bare = parsed("# Event count (approx.): 1000\n9.00% [k] f\nAfter:\n8.00% [k] f\n");
        QVERIFY(bare.number(0, "events") == 90 && !present(bare.number(1, "events")));
    }

    void theCommandComparesRuns() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("post.txt");
        saveAtomically(file.toStdString(),
                       "Old:\n44.22% [k] f\n\nNew:\n30.39% [k] f\n\nNewer:\n10.00% [k] f\n");
        const QJsonObject one = test::call("report --json", {file}).json();
        QCOMPARE(one["rows"][2]["run"], 2);
        QCOMPARE(test::column(one["runs"], "label"), QStringList({"Old", "New", "Newer"}));
        QCOMPARE(one["comparisons"][0]["rows"][0]["before"], 44.22);
        QCOMPARE(one["comparisons"][0]["rows"][0]["after"], 30.39);
        QCOMPARE(one["comparisons"][1]["after_run"], 2);
        QVERIFY(test::call("report --runs 1,2", {file}).text.contains("From run 1 (New) to run 2 (Newer)"));

        const QJsonObject two = test::call("report --json", {file, file}).json();
        QCOMPARE(two["rows"][0]["before"], 44.22);
        QCOMPARE(two["rows"][0]["after"], 10);
        QVERIFY(two["warnings"].toArray().last().toString().contains("several runs"));
        for (const char* line : {"report --runs 0,3", "report --runs 1", "report --first-row yes"})
            QCOMPARE(test::call(line, {file}).status, 2);
    }

    void columns_data() {
        addColumns();
        addCase("perf lock's minimum",
                "contended total wait min wait avg wait type caller\n4 9.00 us 1.20 us 2.25 us mutex f\n",
                "wait_min_us=1.2; wait_max_us=nan; wait_avg_us=2.25");
        addCase("perf lock in another order", "avg wait contended pid comm\n2.00 ms 4 17 a b\n",
                "wait_avg_us=2000; contended=4; pid=17; name=a b");
        addCase("all five, wrapped",
                "contended total wait max wait min wait\navg wait type caller\n4 9.00 us 5.00 us 1.00 us "
                "2.25 us mutex f\n",
                "wait_max_us=5; wait_min_us=1; wait_avg_us=2.25");
        addCase("no type", "contended max wait caller\n4 9.00 us f+0x1\n", "name=f+0x1; wait_max_us=9");
        addCase("owners", "contended total wait pid owner\n4 9.00 us -1 Unknown\n",
                "role=owner; name=Unknown");
        addCase("lock_stat without minima",
                "class name con-bounces contentions waittime-max waittime-total waittime-avg acq-bounces "
                "acquisitions holdtime-max holdtime-total holdtime-avg\nl: 1 2 9.00 30.00 15.00 4 5 8.00 "
                "10.00 2.00\n",
                "wait_min_us=nan; wait_max_us=9; hold_total_us=10");
        addCase("two of lock_stat's", "class name contentions waittime-total\nl: 2 30.00\n",
                "contentions=2; wait_avg_us=15; acquisitions=nan");
        addCase("lock_stat's heading cut short", QString("class name con-bounces contentions\n") + kLockRow,
                "hold_total_us=10");
        addCase("Self first", "# Self Children Symbol\n1.00% 9.00% [k] f\n", "percent=9; self_percent=1");
        addCase("a CPU is no count", "# Overhead CPU Command Symbol\n9.00% 003 Web Content [k] f\n",
                "samples=nan; cpu=003; command=Web Content; object=");
        addCase("samples and period",
                "# Samples Overhead Period Shared Object Command Symbol\n12 9.00% 5000 [kernel] dd [k] f\n",
                "samples=12; object=[kernel]; command=dd");
        addCase("a group of events", "# Children Self Symbol\n9.00% 8.00% 2.00% 1.00% [k] f\n",
                "percent=9; self_percent=2");
        addCase("the symbol first", "# Overhead  Symbol  Command\n9.00%  [k] f    dd\n",
                "symbol=f; command=dd");
        addCase("IPC", "# Overhead Symbol IPC [IPC Coverage]\n9.00% [k] f - -\n", "symbol=f");
        for (const QString time : {"09:00", "09:00:05", "2026-03-04 09:00:05", "2026-03-04T09:00:05+01:00",
                                   "Wed Mar 4 09:00:05 UTC 2026", "09:00:05 PM", "1772614805"})
            addCase(qPrintable(time), kVmstatHeading + time + kBusyRow, "r=9; cs=8000; time=" + time);
        addCase("a heading for the time",
                QString("date time") + kVmstatHeading + "2026-03-04 09:00:05" + kBusyRow, "r=9; sy=80");
    }

    void columns() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Report report = parsed(text);
        QCOMPARE(cellsOf(report, expected), expected);
        QCOMPARE(joined(report.warnings), "");
    }

    void whatCannotBeToldIsSaid() {
        const Report report = parsed("4 9.00 us 1.20 us 2.25 us mutex f\n");
        QVERIFY(!present(report.number(0, "wait_max_us")) && joined(report.warnings).contains("heading"));
        const Report twins = parsed("9.00% [k] f\n8.00% [k] f\n");
        QVERIFY(joined(compare(twins, twins).warnings).contains("f comes again in line 2"));
        QVERIFY(joined(parsed(QString("a: 9.00% [k] f\nb: 8.00% [k] f\n").repeated(2)).warnings)
                    .contains("take turns"));
        QCOMPARE(parsed("9.00% [k] f\n8.00% +1.20% [kernel] [k] g\n").warnings.size(), 1U);
    }

    void ownersAreNoWaiters() {
        const QString frame = "0xffffffff81000010 g+0x10\n";
        const QString run = kWaitRow + frame +
                            "\n=== owner stack trace ===\n\n3 9.00 us 4.00 us 3.00 us mutex g+0x9\n" + frame;
        const Report report = parsed(run + "\nAfter:\n" + run);
        QCOMPARE(runsOf(report), "1, After 1");
        QCOMPARE(report.details.size(), 2U);
        QCOMPARE(joined(report.warnings), "");
    }

    void timePassesMidnight() {
        const Report report =
            parsed(kVmstatHeading + ("23:59:58" + QString(kBootRow)) + "00:00:03" + kBusyRow);
        QCOMPARE(report.number(1, "elapsed_s"), 5);
    }

    void theFirstRowUnderNoFirst() {
        const QString rows = QString(kVmstatHeading) + kBusyRow + kBusyRow;
        for (const QString& text : {"$ vmstat -y 1 2\n" + rows, "# /usr/bin/vmstat -wy 5\n" + rows,
                                    rows + "\nThat was `vmstat --no-first 1`.\n"})
            QVERIFY2(!parsed(text).rows[0].sinceBoot, qPrintable(text));
        const Report both = parsed("$ vmstat -y 1\n" + rows + "$ vmstat -w 1\n" + rows);
        QVERIFY(!both.rows[0].sinceBoot && both.rows[2].sinceBoot);
        QCOMPARE(joined(compare(runOf(both, 0), runOf(both, 0)).warnings), "");

        QVERIFY(test::call("report", {samplePath("vmstat")}).text.contains("--first-row interval"));
        QVERIFY(test::call("report --json --first-row interval", {samplePath("vmstat")})
                    .json()["rows"][0]["since_boot"]
                    .isUndefined());
    }

    void directions_data() {
        addColumns();
        addCase("ends at the entry", "60.00% [k] f\n|\n---a\nb\nf\n", "callees");
        addCase("starts at the entry", "60.00% [k] f\n|\n---f\nb\na\n", "callers");
        addCase("cut off before the entry", "60.00% [k] f\n|\n---ret_from_fork\nkthread\n", "callees");
        addCase("callers, with Children", "60.00% 59.00% [k] f\n|\n---f\n|\n|--40.00%--a\n|\n--20.00%--b\n",
                "callers");
        addCase("callees, with Children", "60.00% 1.00% [k] f\n|\n---f\n|\n|--40.00%--a\n|\n--19.00%--b\n",
                "callees");
        addCase("no entry", "|--8.00%--do_syscall_64\n| entry_SYSCALL_64\n", "callers");
    }

    void directions() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Report report = parsed(text);
        QCOMPARE(QString::fromStdString(report.text(0, "order")), expected);
        QCOMPARE(flameOf(report, 0).towardsCallers, expected == "callers");
    }

    void aDirectionIsNoKindOfShare() {
        const Report upwards = parsed("60.00% [k] f\n|\n---a\nf\n");
        const Comparison comparison = compare(upwards, parsed("50.00% [k] f\n|\n---f\na\n"));
        QVERIFY(!joined(comparison.warnings).contains("Children"));
        QCOMPARE(comparison.changes.size(), 1U);
        QCOMPARE(flameOf(upwards, 0).bars[0].name, "all its samples");
    }

    void otherTextCausesNoRemarks() {
        const QStringList others{
            "# taken with: /usr/bin/vmstat 5 2\n",
            "        total   used   free\nMem:    64000  12000  52000\nSwap:    8000      0   8000\n",
            "name                          one           two        change\n" + QString(61, '=') +
                "\nhits                      155,417       168,534        13,117\nmisses                     "
                "   200           100          -100\n",
            "Device r/s w/s rkB/s wkB/s util\nsda 1.00 2.00 3.00 4.00 5.00\n",
            "CPU   usr    sys   idle\n 10.5%  80.2%  9.3%\n",
            "threads ops lat max\n1 200 30 400\n2 300 40 500\n",
            "12.5% of the time goes to [k] functions, and waits went from 9.00 us to 2.00 us here\n",
            "We got IOPS=60k with the default settings.\n"};
        for (const char* name : {"fio", "lock-stat", "perf-children", "perf-lock-threads", "vmstat"}) {
            const Report clean = sample(name);
            const QString text = contentsOf(samplePath(name));
            for (const QString& other : others) {
                const Report report = parsed(other + "\n" + text + "\n" + other);
                const QString remarks = joined(report.warnings) + joined(report.notes);
                QVERIFY2(remarks == joined(clean.notes), qPrintable(name + (": " + other) + remarks));
                QCOMPARE(everythingIn(report), everythingIn(clean));
            }
        }
    }

    void aLoggedReportLateInALongLog() {
        const QString log = QString("05:06:07 app: a request was served\n").repeated(9000);
        QCOMPARE(parsed(log + "05:06:08 app: 9.00% [k] f\n").rows.at(0).line, 9001U);
        QCOMPARE(parsed(log + "05:06:08 app: " + kLockRow).nameOf(0), "&q->lock");
        QCOMPARE(parsed(QString(kLockRow).replace("&q->lock", "f(&a, b)")).nameOf(0), "f(&a, b)");
    }

    void aKernelsLongHoldIsNotPutDownToScheduling() {
        for (const Figure& figure : schemaOf(Format::LockStat).figures)
            QVERIFY(figure.meaning.find("descheduled") == std::string_view::npos);
    }
};

QTEST_APPLESS_MAIN(PostsTest)
#include "posts_test.moc"
