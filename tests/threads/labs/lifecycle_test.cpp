#include <filesystem>
#include <random>

#include "support/labs.h"

namespace lockstep::threads {
namespace {

using namespace test;

std::ptrdiff_t entriesIn(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

} // namespace

class LifecycleTest : public QObject {
    Q_OBJECT

private slots:
    void everyVariantKeepsItsInvariantsUnderEveryProbe_data() { addEveryVariant(); }
    void everyVariantKeepsItsInvariantsUnderEveryProbe() {
        for (const ProbeKind probe : {ProbeKind::None, ProbeKind::Stats, ProbeKind::Trace}) {
            TimedRun run(configOfRow(2), Host::detect(), {.probe = probe});
            if (probe != ProbeKind::None) waitUntil([&run] { return run.tally().totalOperations() > 0; });
            run.runFor(0.12);
            QCOMPARE(brokenAfter(run), QString());

            const Metrics metrics = run.metrics(run.tally());
            QCOMPARE(metrics.size(), run.config().lab().metrics.size());
            for (const Metric& metric : run.config().lab().metrics)
                QVERIFY(std::isfinite(metrics.at(metric.key)));
            if (probe == ProbeKind::None) QVERIFY(run.tally().locks.empty());
        }
    }

    // How soon they stop is in the benchmark.
    void sixtyFourThreadsOnOneCpuWarnAndStop_data() { addEveryVariant(); }
    void sixtyFourThreadsOnOneCpuWarnAndStop() {
        Host host = Host::detect();
        host.allowedCpus.resize(1);
        TimedRun run(configOfRow(64), host, {});
        const std::vector<std::string> warnings = run.runFor(0.1);
        QVERIFY(warnings.at(0).starts_with("64 threads"));
        QCOMPARE(brokenAfter(run), QString());
    }

    void aFifoLocksWarningExplainsTheCollapse() {
        Host host = Host::detect();
        host.allowedCpus.resize(1);
        const auto mentionsCollapse = [&host](const char* variant) {
            return TimedRun(configOf("spinlock", variant, 2), host, {}).warnings().at(0).find("collapses") !=
                   std::string::npos;
        };
        QVERIFY(mentionsCollapse("ticket") && mentionsCollapse("mcs") && mentionsCollapse("qspinlock"));
        QVERIFY(!mentionsCollapse("ttas") && !mentionsCollapse("mutex"));
    }

    void aStallDoesNotHideThatThreadsOutnumberCpus() {
        Host host = Host::detect();
        host.allowedCpus.resize(1);
        const TimedRun run(configOf("rcu", "rwlock", 2).set("hold_reader", 1), host, {});
        waitUntil([&run] { return !run.workload().warnings().empty(); });
        QVERIFY(run.warnings().at(0).starts_with("2 threads share 1 CPU."));
    }

    void failedPinningIsAWarning() {
        const TimedRun run(configOf("spinlock", "tas", 1), Host{.allowedCpus = {60000, 60001}}, {});
        QVERIFY(run.warnings().at(0).find("could not be pinned") != std::string::npos);
    }

    // LeakSanitizer judges the memory when this runs under it.
    void aThousandStartsAndStopsLeaveNothingBehind() {
        const Host host = Host::detect();
        const auto threadsBefore = entriesIn("/proc/self/task");
        const auto filesBefore = entriesIn("/proc/self/fd");
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
        const auto below = [&random](std::size_t bound) { return random() % bound; };

        for (int round = 0; round < 1000; ++round) {
            const Lab& lab = allLabs()[below(allLabs().size())];
            Config config = configOf(lab.name, lab.variants[below(lab.variants.size())].name,
                                     1 + static_cast<int>(below(6)));
            if (lab.name == "rcu")
                config.set("hold_reader", round % 3 == 0 ? 1 : 0).set("reclaim", round % 5 == 0 ? 1 : 0);

            if (const auto probe = static_cast<ProbeKind>(below(4)); probe == ProbeKind::Paced) {
                PacedRun run(config, static_cast<std::uint32_t>(round));
                for (auto steps = below(40); steps > 0; --steps) run.stepAny();
                QCOMPARE(brokenAfter(run), QString());
            } else {
                TimedRun run(config, host, {.probe = probe});
                run.runFor(static_cast<double>(below(3)) *
                           0.0005); // often in the middle of a pause or a capture
                QCOMPARE(brokenAfter(run), QString());
            }
        }
        waitUntil([&] { return entriesIn("/proc/self/task") <= threadsBefore; }); // /proc lags behind a join
        QCOMPARE(entriesIn("/proc/self/fd"), filesBefore);
    }
};

} // namespace lockstep::threads

QTEST_APPLESS_MAIN(lockstep::threads::LifecycleTest)
#include "lifecycle_test.moc"
