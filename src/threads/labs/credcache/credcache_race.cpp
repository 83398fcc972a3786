#include "threads/labs/credcache/credcache_race.h"

#include <algorithm>

#include "threads/labs/credcache/credcache_scene.h"
#include "threads/labs/credcache/credcache_workload.h"

namespace lockstep::threads {
namespace {

using enum CredStep;

constexpr int kFirst = 0;
constexpr int kSecond = 1;
constexpr int kCollector = 2;

const CredcacheScene& sceneOf(const Scene& scene) {
    return dynamic_cast<const CredcacheScene&>(scene);
}

Script::Cue until(int thread, std::vector<CredStep> steps, std::string remark) {
    const auto made = [thread, steps = std::move(steps)](const Scene& scene) {
        const Event& latest = sceneOf(scene).thread(thread).latest;
        return std::ranges::any_of(steps, [&latest](CredStep step) { return latest.is(step); });
    };
    return {thread, made, std::move(remark)};
}

std::string verdictOn(const Scene& scene) {
    if (sceneOf(scene).faults() > 0)
        return "Use after free: a lookup returned a credential that RCU then freed. In a kernel that memory "
               "could by now be anything.";
    return "No fault: the lookups missed, and got a live credential. That is one interleaving; the stepper "
           "searches them all.";
}

} // namespace

Script raceScript(Config config, CredRace race) {
    config.setThreads(2)
        .set("users", 1)
        .set("hash_bits", 0)
        .set("open_files", 0)
        .set("prunes_per_second", 1000);
    const bool peeks = !isSound(protocolOf(config));
    const CredStep brink = peeks ? Peeked : Searched;
    const bool two = race == CredRace::TwoLookups;

    const std::string find = two ? "T1 and T2 find the idle credential, and stop just short of a reference."
                                 : "T1 finds the idle credential, and stops just short of a reference.";
    const std::string leave = two ? "Both lookups finish, which ends the grace period."
                                  : "T1 goes on from where it stopped, and finishes its lookup.";
    const std::string use = "RCU frees the credential, and the lookups’ results are used.";

    std::vector<Script::Cue> cues{until(kFirst, {brink}, find)};
    if (two) cues.push_back(until(kSecond, {brink}, find));
    cues.push_back(until(kCollector, {GraceBegan}, "The collector evicts it, and calls call_rcu."));
    if (two) {
        cues.push_back(until(kFirst, {Rechecked, Left}, "T1 goes on, as far as any check under the lock."));
        cues.push_back(until(kSecond, {Incremented, Declined, Queued, Left},
                             "Before T1 can back out, T2 reaches for a reference too."));
    }
    cues.push_back(until(kFirst, {Left}, leave));
    if (two) cues.push_back(until(kSecond, {Left}, leave));
    cues.push_back(until(kCollector, {Freed}, use));
    cues.push_back(until(kFirst, {Used}, use));
    if (two) cues.push_back(until(kSecond, {Used}, use));
    return {std::move(config), std::move(cues), verdictOn};
}

Script raceScript(const Config& config) {
    const bool oneIsEnough = config.variant() == "v1" || config.variant() == "v2";
    return raceScript(config, oneIsEnough ? CredRace::OneLookup : CredRace::TwoLookups);
}

} // namespace lockstep::threads
