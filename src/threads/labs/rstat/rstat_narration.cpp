#include <fmt/format.h>

#include "base/units.h"
#include "threads/labs/rstat/rstat_scene.h"

namespace lockstep::threads {
namespace {

using enum RstatStep;

std::string flusher(const RstatScene& scene) {
    return scene.announced() == kNobody ? "another thread" : scene.label(scene.announced());
}

std::string spinsBehind(const RstatScene& scene) {
    if (scene.line().holder() == kNobody) return "cgroup_rstat_lock, behind those with earlier tickets.";
    return fmt::format(
        "cgroup_rstat_lock while {} flushes. It burns a CPU to wait for a turn at the same work.",
        scene.label(scene.line().holder()));
}

std::string locked(const RstatScene& scene, const Event& event) {
    const std::string cpus = plural(scene.shape().cpus, "CPU");
    if (event.thread < scene.shape().reclaimers && scene.round().flushes > 0) {
        return fmt::format(
            "took the lock for flush number {} of this wake-up. It will visit {} again, for {}.",
            scene.round().flushes + 1, cpus, plural(scene.pending()[cgroup::kRoot], "update"));
    }
    return fmt::format("{}, and will visit {}.",
                       scene.shape().kind == RstatKind::Wait ? "won the trylock" : "took cgroup_rstat_lock",
                       cpus);
}

std::string updated(const RstatScene& scene, const Event& event) {
    std::string text = fmt::format("charged a page to “{}” on CPU {}. ",
                                   cgroup::kNames.at(static_cast<std::size_t>(event.value)), event.other);
    if (event.other >= scene.visited()) return text + "No total shows it until a flush visits that CPU.";
    return text + fmt::format("{} has already passed that CPU, so this flush will miss it.",
                              scene.label(scene.line().holder()));
}

std::string unlocked(const RstatScene& scene, const Event& event) {
    std::string_view also = "unlocked";
    if (scene.shape().kind == RstatKind::Skip) also = "cleared the flag and unlocked";
    if (scene.shape().kind == RstatKind::Wait) also = "unlocked and woke all who slept on its completion";
    return fmt::format("folded {} in all, then {}.", plural(scene.thread(event.thread).folded, "update"),
                       also);
}

std::string answered(const RstatScene& scene, const Event& event) {
    if (event.thread == scene.shape().periodic()) return "went back to sleep for another period.";
    const std::string read =
        fmt::format("read a total of {} and went back to sleep.", withCommas(event.value));
    if (event.extra == 0) return read + " Every update from before its request is in it.";
    return fmt::format("{} That is stale: it lacks {} from before its request.", read,
                       plural(event.extra, "update"));
}

std::string sentence(const RstatScene& scene, const Event& event) {
    const RstatShape& shape = scene.shape();
    switch (event.step<RstatStep>()) {
        case Queued: return "began to spin on " + spinsBehind(scene);
        case Locked: return locked(scene, event);
        case Updated: return updated(scene, event);
        case WokeAll:
            return fmt::format("ran short of memory, and woke the kswapd of every node at once: {}.",
                               plural(shape.reclaimers, "reclaimer"));
        case Asked:
            if (event.thread == shape.periodic())
                return "woke on its timer to flush, however little is pending.";
            return "woke, and asked for a flush of the root, so as to reclaim by fresh statistics.";
        case FewPending:
            return fmt::format("found {} pending, which is not over the threshold, and did not flush.",
                               plural(event.value, "update"));
        case TooSoon:
            return "found that a flush began within the rate limit, and did not flush. It relies on P.";
        case Announced:
            if (shape.kind == RstatKind::Skip)
                return "set the flag that says a flush is ongoing. It was first.";
            return "recorded itself as the ongoing flusher, so that others can wait for it.";
        case Skipped:
            return fmt::format(
                "saw that {} is flushing, and returned at once without waiting for the result.",
                flusher(scene));
        case Slept:
            return fmt::format(
                "failed the trylock, saw that {} is flushing, and went to sleep on its "
                "completion. That uses no CPU.",
                flusher(scene));
        case Completed:
            return "was woken by the completion. The flush was done for it, so it does none itself.";
        case TimedOut: return "timed out before the flush was complete, and goes on without it.";
        case Folded:
            if (event.value == 0)
                return fmt::format(
                    "visited CPU {} and found nothing to fold. The visit costs time all the same.",
                    event.other);
            return fmt::format("visited CPU {} and folded {} up the tree, children before parents.",
                               event.other, plural(event.value, "update"));
        case Unlocked: return unlocked(scene, event);
        case Answered: return answered(scene, event);
    }
    return {};
}

} // namespace

std::string RstatScene::narrate(const Event& event) const {
    return label(event.thread) + " " + sentence(*this, event);
}

std::string RstatScene::whyWaiting(int index) const {
    const std::string name = label(index);
    if (line_.placeOf(index) != kNobody) return name + " is still spinning on " + spinsBehind(*this);
    if (thread(index).phase == Phase::Awaiting)
        return fmt::format("{} is asleep until {} completes its flush, or the timeout passes.", name,
                           flusher(*this));
    if (thread(index).phase == Phase::Asking)
        return name + " failed the trylock, but the holder has not yet recorded itself. It tries again.";
    if (index == shape_.periodic()) return name + " has nothing to do: the periodic flush is off.";
    return name + " is asleep until memory runs short. Step U until it wakes the reclaimers.";
}

std::string RstatScene::status(int index) const {
    const Thread& self = thread(index);
    if (index == shape_.updater()) return "updates";
    if (index == line_.holder()) return "flushes";
    if (line_.placeOf(index) != kNobody) return "spins";
    if (self.phase == Phase::Woken) return "woken";
    if (self.phase == Phase::Asking) return "asks";
    if (self.phase == Phase::Awaiting) return "sleeps";
    if (self.missed > 0) return "missed " + formatCount(static_cast<double>(self.missed));
    if (!self.outcome) return "asleep";
    constexpr std::array kOutcomes{"flushed", "skipped", "waited", "timed out"};
    return kOutcomes.at(static_cast<std::size_t>(*self.outcome));
}

} // namespace lockstep::threads
