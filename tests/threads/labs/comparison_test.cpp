#include "threads/lab/comparison.h"

#include "support/labs.h"

namespace lockstep::threads {
namespace {

using namespace test;

std::vector<Round> roundsOf(std::initializer_list<std::pair<double, double>> pairs) {
    std::vector<Round> rounds;
    for (const auto& [baseline, other] : pairs) rounds.push_back({{{"m", baseline}}, {{"m", other}}});
    return rounds;
}

Comparison::Progress endOf(const Comparison& comparison) {
    waitUntil([&comparison] { return comparison.progress().ended; });
    return comparison.progress();
}

// The counter lab with very short runs, which tells `onRun` of each.
Lab briefCounterLab(const std::function<void(const Config&)>& onRun) {
    Lab lab = findLab("counter");
    lab.incident->runSeconds = 0.001;
    lab.makeWorkload = [onRun](const Config& config) {
        onRun(config);
        return findLab("counter").makeWorkload(config);
    };
    return lab;
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void everyIncidentNamesItsOwnVariantsAndMetrics() {
        for (const Lab& lab : allLabs()) {
            QVERIFY(lab.incident || lab.section != Lab::Section::Incidents);
            if (!lab.incident) continue;
            const Incident& incident = *lab.incident;
            QVERIFY(lab.indexOf(incident.before) != lab.indexOf(incident.fix));
            QVERIFY(!incident.story.empty() && !incident.trade.empty());
            for (const auto& stakes : {incident.gains, incident.prices}) {
                QVERIFY(!stakes.empty());
                for (const Stake& stake : stakes) QCOMPARE(lab.metric(stake.metric).key, stake.metric);
            }
            QVERIFY(!incident.published.machine.empty() && !incident.published.source.empty());
            for (const PublishedResults::Row& row : incident.published.rows)
                QCOMPARE(row.values.size(), incident.published.columns.size());
        }
    }

    // The ratio of the medians would be 3.
    void aRatioIsTakenWithinEachRound() {
        const Standing standing = Standing::of(roundsOf({{1, 2}, {10, 30}, {100, 200}}), {"m"}, 1, 0);
        QCOMPARE(standing.value, 30);
        QCOMPARE(standing.least, 2);
        QCOMPARE(standing.most, 200);
        QCOMPARE(standing.ratio, 2);
    }

    void thereIsNoRatioToZero() { QVERIFY(!Standing::of(roundsOf({{1, 2}, {0, 3}}), {"m"}, 1, 0).ratio); }

    void rareEventsAreAddedUp() {
        const Stake faults{.metric = "m", .summed = true};
        QCOMPARE(Standing::of(roundsOf({{0, 0}, {0, 3}, {0, 0}}), faults, 1, 0).value, 3);
    }

    void variantsTakeTurnsUnderTheIncidentsConditions() {
        std::vector<Config> runs;
        const Lab lab = briefCounterLab([&runs](const Config& config) { runs.push_back(config); });
        const Comparison comparison(Config(lab, Host{}).set("limit", 1'000'000), Host::detect(), 2);
        const Comparison::Progress end = endOf(comparison);

        QCOMPARE(listOf(runs, &Config::variant),
                 "locked, atomic, compare, read-positive, read-positive, compare, atomic, locked");
        QCOMPARE(runs[0]["limit"], runs[0]["demand"]);
        QCOMPARE(end.share, 1);
        QCOMPARE(end.rounds.size(), 2);
        for (const Round& round : end.rounds) // filed by variant, whichever way the round went
            QVERIFY(round[0].at("drift_bound") == 0 && round[3].at("drift_bound") > 0);
    }

    void cancellingKeepsOnlyWholeRounds() {
        const Lab lab = briefCounterLab([](const Config&) {});
        Comparison comparison(Config(lab, Host{}), Host::detect(), 1'000'000);
        waitUntil([&comparison] { return !comparison.progress().rounds.empty(); });
        comparison.cancel();
        const Comparison::Progress end = comparison.progress();
        QVERIFY(end.ended && end.failure.empty() && end.share < 1);
        QVERIFY(std::ranges::none_of(end.rounds.back(), &Metrics::empty));
    }

    void aRunThatCannotStartEndsItWithTheReason() {
        const Lab lab = briefCounterLab([](const Config&) { throw std::runtime_error("no threads"); });
        const Comparison::Progress end = endOf(Comparison(Config(lab, Host{}), Host::detect()));
        QCOMPARE(end.failure, "no threads");
        QVERIFY(end.rounds.empty());
    }

    void oneCpuIsAWarning() {
        Host host = Host::detect();
        host.allowedCpus.resize(1);
        const Lab lab = briefCounterLab([](const Config&) {});
        QVERIFY(endOf(Comparison(Config(lab, host), host, 1)).warnings.at(0).starts_with("2 threads share"));
    }

    // With a batch of 64 a lone thread's first adds stay in its delta.
    void onlyTheCountersFixMisplacesTheLimit() {
        for (const Variant& variant : findLab("counter").variants) {
            const Config config = configOf("counter", variant.name, 1).set("batch", 64).set("limit", 10'000);
            PacedRun run(Config(config).set("write_pages", 4096));
            repeatUntil([&] { return run.tally().totalOperations() >= 5; }, [&] { run.step(0); });
            run.stop();
            Metrics metrics;
            run.workload().addMetrics(run.tally(), metrics);
            QCOMPARE(metrics.at("limit_error"),
                     variant.name == "read-positive" ? metrics.at("max_drift") : 0);
            QVERIFY(variant.name != "read-positive" || metrics.at("limit_error") >= 5);
        }
    }
};

} // namespace lockstep::threads

QTEST_APPLESS_MAIN(lockstep::threads::ComparisonTest)
#include "comparison_test.moc"
