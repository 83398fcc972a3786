#include <sched.h>
#include <QTemporaryDir>
#include <QTest>

#include <fstream>
#include <thread>

#include "host/clock.h"
#include "host/host.h"
#include "host/quota.h"

namespace lockstep {
namespace {

// The quota that a made-up /proc and /sys give; 0 for none.
double quotaOf(std::initializer_list<std::pair<const char*, const char*>> files) {
    const QTemporaryDir folder;
    const std::filesystem::path root = folder.path().toStdString();
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    }
    return cpuQuota(root).value_or(0);
}

constexpr const char* kUnified = "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

} // namespace

class HostTest : public QObject {
    Q_OBJECT

private slots:
    void theTightestAncestorSetsTheQuota() {
        QCOMPARE(quotaOf({{"proc/self/mountinfo", kUnified},
                          {"proc/self/cgroup", "0::/class/student\n"},
                          {"sys/fs/cgroup/class/cpu.max", "150000 100000\n"},
                          {"sys/fs/cgroup/class/student/cpu.max", "400000 100000\n"}}),
                 1.5);
    }

    void aContainerSeesItsVersionOneGroupAtTheMountPoint() {
        QCOMPARE(quotaOf({{"proc/self/mountinfo",
                           "31 20 0:27 /box /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
                           "32 20 0:28 /box /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"},
                          {"proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/box\n"},
                          {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n"},
                          {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
                 3.0);
    }

    void noLimitOrNoFilesMeansNoQuota() {
        QCOMPARE(quotaOf({}), 0.0);
        for (const char* text : {"max 100000\n", "", "rubbish", "5 0"}) {
            QCOMPARE(quotaOf({{"proc/self/mountinfo", kUnified},
                              {"proc/self/cgroup", "0::/\n"},
                              {"sys/fs/cgroup/cpu.max", text}}),
                     0.0);
        }
    }

    void usableCpusAreTheLesserOfMaskAndQuota() {
        Host host{.allowedCpus = {0, 1, 2, 3}};
        QCOMPARE(host.usableCpus(), 4);
        const std::size_t without = host.warnings().size();
        host.quota = 2.5;
        QCOMPARE(host.usableCpus(), 2);
        QCOMPARE(host.warnings().size(), without + 1);
        host.quota = 0.2;
        QCOMPARE(host.usableCpus(), 1);
        host.quota = 64;
        QCOMPARE(host.usableCpus(), 4);
    }

    void aPinnedThreadHasOneUsableCpu() {
        const int cpu = Host::detect().allowedCpus.back();
        bool pinned = false;
        int runningOn = -1;
        Host seen;
        std::thread([&] {
            pinned = pinThisThread(cpu);
            runningOn = sched_getcpu();
            seen = Host::detect();
        }).join();
        QVERIFY(pinned);
        QCOMPARE(runningOn, cpu);
        QCOMPARE(seen.allowedCpus, std::vector{cpu});
        QVERIFY(seen.warnings().front().starts_with("Only one CPU"));
    }

    void theClockAgreesWithTheSystems() {
        const Clock& clock = Clock::instance();
        const auto outerStart = std::chrono::steady_clock::now();
        const Ticks start = clock.now();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        const double measured = clock.toNanoseconds(clock.now() - start);
        const std::chrono::duration<double, std::nano> outer = std::chrono::steady_clock::now() - outerStart;
        QVERIFY(measured > 0.98 * 20e6);
        QVERIFY(measured < 1.02 * outer.count());
    }
};

} // namespace lockstep

QTEST_APPLESS_MAIN(lockstep::HostTest)
#include "host_test.moc"
