#include "threads/labs/writer/writer_lab.h"

#include "threads/labs/writer/writer_workload.h"

namespace lockstep::threads {
namespace {

void stage(Config& config, bool paced) {
    if (!paced) return;
    config.setThreads(2).set("depth", 8).set("encrypt_ns", 250).set("tick_ns", 750).set("hogs", 1);
    config.set("slice_ticks", 4)
        .set("watchdog_ticks", 25)
        .set("audio_period_ticks", 12)
        .set("audio_ticks", 2);
}

std::vector<Setting> settings() {
    return {{.key = "depth",
             .label = "Queue depth",
             .min = 1,
             .max = 256,
             .fallback = 64,
             .help = "The most writes in flight, which also caps a batch."},
            {.key = "encrypt_ns",
             .label = "Encrypting a write",
             .unit = Unit::Nanoseconds,
             .max = 1'000'000,
             .fallback = 5000,
             .help = "If the encryptors fall behind the writer, the tree runs empty and it sleeps."},
            {.key = "tick_ns",
             .label = "Work per tick",
             .unit = Unit::Nanoseconds,
             .max = 1'000'000,
             .fallback = 20'000,
             .help = "The real time that a tick of the modelled CPU takes. Submitting a write is one tick."},
            {.key = "resched_every",
             .label = "Writes per cond_resched",
             .min = 1,
             .max = 100'000,
             .fallback = 1,
             .help = "The fix has one after every write. Sparser points were proposed, and turned down.",
             .variants = {"resched", "high-priority"}},
            {.key = "hogs",
             .label = "CPU hogs",
             .min = 1,
             .max = ModelCpu::kMostHogs,
             .fallback = 2,
             .help = "User tasks on the writer’s CPU that always want to run."},
            {.key = "slice_ticks",
             .label = "Time slice (ticks)",
             .min = 1,
             .max = 10'000,
             .fallback = 20,
             .help = "After this long, a tick raises need_resched."},
            {.key = "watchdog_ticks",
             .label = "Watchdog (ticks)",
             .min = 5,
             .max = 1'000'000,
             .fallback = 1000,
             .help = "A CPU that has not scheduled for longer is a soft lockup. Linux allows 20 s."},
            {.key = "audio_period_ticks",
             .label = "Audio period (ticks)",
             .min = 2,
             .max = 100'000,
             .fallback = 100,
             .help = "A buffer is due this often, and must be filled before the next."},
            {.key = "audio_ticks",
             .label = "Audio work (ticks)",
             .min = 1,
             .max = 1000,
             .fallback = 10,
             .help = "What it takes to fill a buffer."},
            {.key = "sectors",
             .label = "Sectors",
             .max = 1,
             .fallback = 0,
             .help = "Only the order in the tree changes: no disk is modelled.",
             .choices = {"random", "sequential"}}};
}

Incident incident() {
    return {
        .story =
            "In 2023 dm-crypt’s writer thread kept one CPU of a Huawei server for 23 s, until the watchdog "
            "complained. It slept only when its tree of writes was empty, which under load was never. "
            "Mikulas Patocka made it offer the CPU after each write, and later added an optional high "
            "priority to win the time back.",
        .before = "no-resched",
        .fix = "resched",
        // Not the longest hold, which at high priority is long too, but no lockup.
        .gains = {{"watchdog_peak_ticks", Stake::Better::Less}, {"write_latency_ticks", Stake::Better::Less}},
        .prices = {{"missed_share", Stake::Better::Less}},
        .trade =
            "On this modelled CPU, cond_resched ends the lockup and makes writes wait; priority shortens "
            "that wait with the audio task’s time.",
        .published = {.columns = {"Unpatched", "Resched", "+ priority"},
                      .rows = {{"fio -rw=", {"randwrite", "randwrite", "write"}},
                               {"IOPS", {"60.3 k", "59.9 k", "37.9 k"}},
                               {"Their std. dev.", {"16.3 k", "15.3 k", "11.0 k"}},
                               {"Mean latency", {"1.06 ms", "1.07 ms", "1.69 ms"}}},
                      .machine = "An x86-64 server with a pmem disk, every CPU loaded by stress-ng",
                      .source = "fio runs posted to dm-devel, 11 March 2023",
                      .caveat =
                          "The third run wrote sequentially and the others at random. Two things changed "
                          "at once, so its 37% drop says nothing about priority."}};
}

} // namespace

Lab writerLab() {
    return {
        .name = "writer",
        .title = "Writer thread",
        .question = "dm-crypt’s writer never runs out of work. Who else gets its CPU?",
        .threadsLabel = "Encryptors",
        .variants =
            {{"no-resched", "No resched", "Before the fix: the writer gives up the CPU only to sleep."},
             {"resched", "cond_resched", "The fix: after each write it yields, if the scheduler has asked."},
             {"high-priority", "High priority", "The same at nice −20: 87 times the weight of other tasks."}},
        .defaultVariant = "no-resched",
        .settings = settings(),
        .metrics =
            {{"ops_per_second", "Writes", Unit::PerSecond,
              "Writes encrypted and queued, in real time. The writer sets the pace."},
             {"longest_hold_ticks", "Longest hold (model ticks)", Unit::Count,
              "The longest that the writer has kept the modelled CPU with no other task running."},
             {"write_latency_ticks", "Write latency (model ticks)", Unit::Count,
              "From the start of a write’s encryption to its submission, on average."},
             {"missed_share", "Audio missed (model)", Unit::Ratio,
              "The share of audio buffers that were not filled by their deadline."},
             {"watchdog_peak_ticks", "Unscheduled (model ticks)", Unit::Count,
              "The longest that the modelled CPU has gone without scheduling. The watchdog limits this."},
             {"missed_deadlines", "Missed deadlines (model)", Unit::Count, "The number of those buffers."},
             {"soft_lockups", "Soft lockups (model)", Unit::Count,
              "Holds that the modelled watchdog reported. It reports each once."},
             {"writer_share", "Writer’s share (model)", Unit::Ratio,
              "The share of the modelled CPU’s ticks that went to the writer."}},
        .invariants = {"each write is submitted exactly once", "sectors never decrease within a batch",
                       "writes in flight never exceed the depth", "no wake-up of the writer is lost",
                       "the writer yields at its first reschedule point after the flag",
                       "with reschedule points, the watchdog stays silent"},
        .stage = stage,
        .makeWorkload =
            [](const Config& config) {
                return std::make_unique<WriterWorkload>(config, writerShape(config).reschedEvery);
            },
        .section = Lab::Section::Incidents,
        .incident = incident(),
    };
}

} // namespace lockstep::threads
