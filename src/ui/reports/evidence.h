#pragma once

#include <QFile>

#include <array>

// The incidents' published figures, written out as reports in resources/evidence/.
namespace lockstep::ui {

struct Evidence {
    const char* name; // the incident's lab
    const char* title;
    const char* tool;
    std::array<const char*, 2> files;
};

inline constexpr std::array<Evidence, 6> kEvidence{{
    {"counter",
     QT_TRANSLATE_NOOP("Evidence", "dm-crypt’s page counter"),
     "perf report, 2021",
     {"counter-before", "counter-after"}},
    {"credcache",
     QT_TRANSLATE_NOOP("Evidence", "The NFS credential cache"),
     "lock_stat, 2012",
     {"credcache-before", "credcache-after"}},
    {"compaction",
     QT_TRANSLATE_NOOP("Evidence", "Ceph and compaction"),
     "vmstat, 2012",
     {"compaction-healthy", "compaction-collapsed"}},
    {"rstat",
     QT_TRANSLATE_NOOP("Evidence", "kswapd’s thundering herd"),
     "perf report, 2024",
     {"rstat-before", "rstat-after"}},
    {"writer",
     QT_TRANSLATE_NOOP("Evidence", "dm-crypt’s writer: priority"),
     "fio, 2023",
     {"writer-resched", "writer-priority"}},
    {"writer-resched",
     QT_TRANSLATE_NOOP("Evidence", "dm-crypt’s writer: cond_resched"),
     "fio, 2023",
     {"writer-before", "writer-resched"}},
}};

// Its first line is its title, and the rest of its first paragraph says where the figures are from.
inline QByteArray evidenceFile(const QString& name) {
    QFile file(":/qt/qml/Lockstep/evidence/" + name + ".txt");
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace lockstep::ui
