#include <QDir>
#include <QTemporaryDir>

#include "base/text_file.h"
#include "race/scenario/built_ins.h"
#include "race/stepping/final_state.h"
#include "support/commands.h"
#include "support/scenarios.h"

namespace lockstep {
namespace {

using namespace race;
using namespace test;

const char* const kTwoWriters =
    "C two\n{}\nP0(int *x) { WRITE_ONCE(*x, 1); r0 = READ_ONCE(*x); }\n"
    "P1(int *x) { WRITE_ONCE(*x, 2); r0 = READ_ONCE(*x); }\n";

QString statesIn(const QString& source, Model model = Model::Sc) {
    const auto machine = machineOf(source, {model});
    const Findings found = search(*machine);
    QStringList states;
    for (const auto& [shown, final] : statesOf(machine->program(), found))
        states << text(formatState(machine->program(), shown));
    return states.join(" | ");
}

QString observed(const QString& source, Model model) {
    const auto machine = machineOf(source, {model});
    return text(nameOf(observationOf(machine->program(), search(*machine))));
}

Output checked(const QString& source, const QString& flags = {}) {
    saveAtomically("t.litmus", source.toStdString());
    return call("check t.litmus " + flags);
}

} // namespace

class LitmusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY(QDir::setCurrent(folder_.path())); }

    void theOutputIsHerdsLessItsCounts() {
        const Output output = call("check litmus/sb --model tso");
        QCOMPARE(output.status, 0);
        QCOMPARE(output.text.section("\n\n", 0, 0),
                 "Test store-buffering Allowed\nStates 4\n"
                 "0:r0=0; 1:r0=0;\n0:r0=0; 1:r0=1;\n0:r0=1; 1:r0=0;\n0:r0=1; 1:r0=1;\n"
                 "Ok\nCondition exists (0:r0=0 /\\ 1:r0=0)\nObservation store-buffering Sometimes");
        const QJsonObject report = call("check litmus/sb --json").json();
        QCOMPARE(report["observation"], "Never");
        QCOMPARE(report["states"].toArray().size(), 3);
        QCOMPARE(report["ok"], false);
    }

    void claims_data() {
        QTest::addColumn<QString>("claim");
        QTest::addColumn<QString>("answer");
        const auto row = [](const char* claim, const char* answer) {
            QTest::newRow(claim) << claim << answer;
        };
        row("exists (x=1)", "Allowed 2 Ok exists ([x]=1) Sometimes");
        row("exists [x]=3;", "Allowed 2 No exists ([x]=3) Never");
        row("~exists (x=3)", "Forbidden 2 Ok ~exists ([x]=3) Never");
        row("~ exists (x=1)", "Forbidden 2 No ~exists ([x]=1) Sometimes");
        row("forall (x=1 \\/ x=2)", "Required 2 Ok forall ([x]=1 \\/ [x]=2) Always");
        row("forall x=1", "Required 2 No forall ([x]=1) Sometimes");
        row("forall (0:r0=2 => P1:r0==2)", "Required 3 Ok forall (0:r0=2 => 1:r0=2) Always");
        row("exists (x=1 \\/ x=2 /\\ false)", "Allowed 2 Ok exists ([x]=1 \\/ [x]=2 /\\ false) Sometimes");
        row("exists ((x=1 \\/ x=2) /\\ false)", "Allowed 2 No exists (([x]=1 \\/ [x]=2) /\\ false) Never");
        row("exists (~x=1 /\\ not x=2)", "Allowed 2 No exists (not ([x]=1) /\\ not ([x]=2)) Never");
        row("exists (0:r0 != 1:r0)", "Allowed 3 Ok exists (not (0:r0=1:r0)) Sometimes");
        row("exists (0:r0 <> [x])", "Allowed 3 Ok exists (not (0:r0=[x])) Sometimes");
        row("filter (0:r0=2) exists (x=2)", "Allowed 1 Ok exists ([x]=2) Always");
        row("filter (false) forall (x=2)", "Required 0 Ok forall ([x]=2) Never");
        row("locations [0:r0; 1:r0 int; x] exists (true)", "Allowed 4 Ok exists (true) Always");
        row("", "Required 1 Ok forall (true) Always");
    }
    void claims() {
        QFETCH(const QString, claim);
        QFETCH(const QString, answer);
        const Output output = checked(kTwoWriters + claim);
        const QStringList lines = output.text.section("\n\n", 0, 0).split('\n');
        const auto last = [](const QString& line) { return line.section(' ', -1); };
        const QStringList tail = lines.last(3);
        QCOMPARE(
            QStringList({last(lines[0]), last(lines[1]), tail[0], tail[1].section(' ', 1), last(tail[2])})
                .join(' '),
            answer);
        QCOMPARE(output.status, 0);
    }

    void everyPartOfTheFormatIsRead() {
        QCOMPARE(statesIn(R"(C whole+format.litmus
            "A title { with a brace"
            Cycle=Rfe {odd} Fre
            (*comment (* nested *) é *)
            {
                int a = -3; (* here too *) [b] = 0x10; atomic_t v = ATOMIC_INIT(5);
                int *p = &a; q = b; uint8_t unused;
                int * 0:r8 = a; P0:r10 = 7
            }
            static int twice(int n) { return 2 * n; }
            void P0(volatile int *a, int **p, int **q, atomic_t *v, struct srcu_struct *idle)
            {
                int r10; /* keeps its 7; } */
                intptr_t r1 = (intptr_t)READ_ONCE(*(char **)q); // an address
                (void)atomic_inc_return(v);
                if ((*r8) == -3) { int inner = twice(r10); }
                while (r2 < 3) r2++;
                *p = (void *)0;
                if (inner) return;
                r2 = 0;
            }
            locations [v; p; a; 0:r8; 0:r10; 0:r2; 0:inner;]
            exists (0:r1=b) (* the end *)
            << show 0 >>)"),
                 "0:inner=14; 0:r1=b; 0:r10=7; 0:r2=3; 0:r8=a; [a]=-3; [p]=0; [v]=6;");
    }

    void anEmptyReadSectionCoversTheStoresBeforeIt() {
        const QString source =
            "C empty\n{}\nP0(int *x, int *y) { WRITE_ONCE(*x, 1); %1 r0 = READ_ONCE(*y); }\n"
            "P1(int *x, int *y) { WRITE_ONCE(*y, 1); synchronize_rcu(); r0 = READ_ONCE(*x); }\n"
            "exists (0:r0=0 /\\ 1:r0=0)";
        QCOMPARE(observed(source.arg("rcu_read_lock(); rcu_read_unlock();"), Model::Tso), "Never");
        QCOMPARE(observed(source.arg(""), Model::Tso), "Sometimes");
    }

    void aFailedTrylockAndStoreMbDrainTheBuffer() {
        const QString source =
            "C drains\n{ l = 1; }\nP0(int *x, int *y, spinlock_t *l) { %1 r0 = READ_ONCE(*y); }\n"
            "P1(int *x, int *y) { smp_store_mb(*y, 1); r0 = READ_ONCE(*x); }\nexists (0:r0=0 /\\ 1:r0=0)";
        QCOMPARE(observed(source.arg("WRITE_ONCE(*x, 1); r1 = spin_trylock(l);"), Model::Tso), "Never");
        QCOMPARE(observed(source.arg("WRITE_ONCE(*x, 1); r1 = spin_is_locked(l);"), Model::Tso), "Sometimes");
    }

    void aRunThatDeadlocksIsFlaggedAndLeftOut() {
        const QString source =
            "C kept\n{}\nP0(spinlock_t *l) { spin_lock(l); }\n"
            "P1(spinlock_t *l) { spin_lock(l); r0 = 1; spin_unlock(l); }\nexists (1:r0=1)";
        const Output output = checked(source);
        QVERIFY2(output.text.contains("States 1\n1:r0=1;\nOk\nFlag deadlock\n"), qPrintable(output.text));
        QCOMPARE(output.status, 0);
        QCOMPARE(checked(source, "--max-states 1").status, 3);
    }

    void aDataRaceIsOnlyAFlag() {
        const Output output = checked(
            "C racy\n{}\nP0(int *x) { *x = 1; }\nP1(int *x) { r0 = *x; }\nexists (1:r0=1)", "--races");
        QVERIFY2(output.text.contains("States 2\n1:r0=0;\n1:r0=1;\nOk\nFlag data-race\n"),
                 qPrintable(output.text));
    }

    void whatOnlyTheKernelsModelAllowsIsNotCalledImpossible() {
        const auto remark = [](const QString& arguments) {
            return call("check --json " + arguments).json().value("remark").toString();
        };
        QVERIFY(remark("litmus/mp").contains("weaker than x86"));
        QVERIFY(remark("litmus/mp --model tso").contains("weaker than x86"));
        QVERIFY(remark("litmus/sb").contains("store buffers"));
        QCOMPARE(remark("litmus/sb --model tso"), "");
        QCOMPARE(remark("litmus/mp-release"), "");
    }

    void eachFinalStateHasAScheduleThatReachesIt() {
        const auto machine = machineOf(findBuiltIn("litmus/sb")->document.sources(), {Model::Tso});
        const Findings found = search(*machine, {}, {.finalSchedules = true});
        QCOMPARE(found.finals.size(), 4);
        for (const FinalState& final : found.finals) {
            const QString schedule = text(formatSchedule(*machine, final.schedule));
            const QString message = call("replay litmus/sb --model tso --json", {"--schedule", schedule})
                                        .json()
                                        .value("message")
                                        .toString();
            QVERIFY2(message.contains(
                         text(formatState(machine->program(), shownOf(machine->program(), final.values)))),
                     qPrintable(message));
        }
    }

    void mistakes_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& source, const char* message) {
            QTest::newRow(message) << source << message;
        };
        const QString head = "C t\n{}\n";
        row("X86 SB\n{}\n P0 | P1 ;", "1:1: This litmus test is written for X86.");
        row("AArch64 MP\n", "assembly cannot");
        row("", "1:1: A litmus test begins with");
        row("C t\n(* open\n{}", "2:1: This comment never ends. Close it with *).");
        row("C t\nP0(int *x) { }", "2:1: The initial state is missing.");
        row(head, "Expected the first thread");
        row(head + "P1(int *x) { }", "3:1: The threads are numbered in order");
        row(head + "P0(struct srcu_struct *s) { int r0 = srcu_read_lock(s); }", "3:38: This test uses SRCU");
        row(head + "P0(atomic_int *x) { atomic_store_explicit(x, 1, memory_order_relaxed); }",
            "C11's atomics");
        row(head + "P0(int *x) { WRITE_ONCE(*y, 1); }", "3:26: 'y' is no register and no parameter of P0.");
        row(head + "P0(int *x) { WRITE_ONCe(*x, 1); }", "Did you mean 'WRITE_ONCE'?");
        row(head + "P0(int *x) { r0 = __load{once}(*x); }", "herd7's own primitives");
        row(head + "P0(int *x) { int x; }", "is a parameter of this thread");
        row(head + "P0(int *x) { }\nexists (1:r0=0)", "4:11: There is no thread P1.");
        row(head + "P0(int *x) { }\nexist (x=0)", "4:1: Expected 'exists'");
        row(head + "P0(int *x) { }\nexists (x=0) forall (x=0)", "has one of these already");
        row(head + "P0(int *x) { }\nexists " + QString(300, '('), "nests more than");
        row("C t\n{ int a[2]; }", "2:8: A litmus test has no arrays.");
    }
    void mistakes() {
        QFETCH(const QString, source);
        QFETCH(const QString, message);
        const Output output = checked(source, "--json");
        QCOMPARE(output.status, 2);
        QVERIFY2(output.json().value("error").toString().contains(message), qPrintable(output.text));
    }

    void aMisspeltNameInTheConditionGivesAWarning() {
        const QJsonValue warnings =
            checked(kTwoWriters + QString("exists (0:r1=0)"), "--json").json().value("warnings");
        QVERIFY(warnings[0].toString().contains("0:r1, which it never uses"));
    }

    void stressSetsWhatHappenedBesideWhatIsAllowed() {
        const QJsonObject report = call("stress litmus/sb --seconds 0.05 --json").json();
        qint64 sum = 0;
        for (const auto& count : report["outcomes"].toObject()) sum += count.toInteger();
        QCOMPARE(sum, report["iterations"].toInteger(-1));
        QCOMPARE(report["allowed"]["sc"]["outcomes"].toArray().size(), 3);
        QCOMPARE(report["allowed"]["tso"]["outcomes"].toArray().size(), 4);
        QVERIFY(call("stress litmus/sb --seconds 0.01").text.contains("* 0:r0=0; 1:r0=0;  no   yes"));

        const Output refused = call("stress irq-lock/broken --json");
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.json().value("error").toString().contains("IRQ block"));
        QCOMPARE(call("stress litmus/sb --seconds soon").status, 2);
    }

private:
    QTemporaryDir folder_;
};

} // namespace lockstep

QTEST_APPLESS_MAIN(lockstep::LitmusTest)
#include "litmus_test.moc"
