#include <fmt/format.h>

#include "base/units.h"
#include "threads/labs/credcache/cred_table.h"
#include "threads/labs/credcache/credcache_scene.h"

namespace lockstep::threads {
namespace {

using enum CredStep;
using Task = CredcacheScene::Task;

// Each sentence is made from the event and from the scene before it.
class Narrator {
public:
    Narrator(const CredcacheScene& scene, const Event& event)
        : scene_(scene),
          event_(event),
          self_(scene.thread(event.thread)),
          entry_(scene.entry(event.extra)),
          protocol_(scene.protocol()),
          before_(wordOf(event).count()) {}

    [[nodiscard]] std::string sentence() const {
        if (CredcacheScene::faultOf(event_) != CredFault::None) return fault();
        const auto step = event_.step<CredStep>();
        if (step <= Deferred) return aboutTheLock();
        if (step <= Used) return aboutALookup();
        if (testsHashed(step)) return aboutTheFlag();
        if (changesCount(step) || readsCount(step)) return aboutTheCount();
        return aboutTheEnd();
    }

private:
    [[nodiscard]] bool chained() const { return entry_ != nullptr && entry_->chained; }
    [[nodiscard]] bool dead() const {
        return entry_ == nullptr || entry_->doomed || entry_->life != CredLife::Live;
    }

    [[nodiscard]] std::string it() const {
        if (entry_ == nullptr) return "an old credential";
        return fmt::format("uid {}’s {}credential", entry_->uid, chained() ? "" : "old ");
    }

    [[nodiscard]] std::string fault() const {
        switch (CredcacheScene::faultOf(event_)) {
            case CredFault::DoubleDestroy:
                return fmt::format("passed {} to call_rcu a second time. That is a double destroy.", it());
            case CredFault::NegativeCount:
                return fmt::format("dropped a reference that was never counted, so {} has a count of {}.",
                                   it(), withSign(before_ - 1));
            default:
                return fmt::format("{} {}, which has been freed. That is a use after free.",
                                   event_.is(Used) ? "used" : "touched", it());
        }
    }

    [[nodiscard]] std::string purpose() const {
        if (event_.thread == scene_.collector()) return "to prune an idle credential";
        if (self_.task == Task::Create) return fmt::format("to add a credential for uid {}", self_.uid);
        if (self_.task == Task::Put) return "to drop the last reference";
        const bool counted = self_.latest.is(Incremented) || self_.latest.is(Confirmed);
        if (counted || (protocol_ != CredProtocol::Locked && protocol_ != CredProtocol::IncNotZero))
            return "to test HASHED again";
        return "to test HASHED and take a reference as one step";
    }

    [[nodiscard]] std::string aboutTheLock() const {
        if (event_.is(Locked)) return "took the cache’s lock " + purpose() + ".";
        if (event_.is(Deferred))
            return "wants the lock to prune an idle credential, and naps until it is free.";
        const int waiting = scene_.line().waiting();
        if (event_.is(Queued)) {
            const int ahead = waiting + (scene_.line().holder() == kNobody ? 0 : 1);
            return fmt::format("needs the lock {}, and queued{}.", purpose(),
                               ahead == 0 ? "" : " behind " + plural(ahead, "thread"));
        }
        return waiting == 0 ? "unlocked."
                            : "unlocked. It is " + scene_.label(scene_.line().next()) + "’s turn.";
    }

    [[nodiscard]] std::string aboutALookup() const {
        if (event_.is(Searched)) {
            return fmt::format("entered an RCU read section, and {} uid {} in bucket {}.{}",
                               event_.extra == 0 ? "did not find" : "found", event_.value,
                               bucketOf(static_cast<int>(event_.value), scene_.hashBits()),
                               event_.extra == 0 ? "" : " It has a pointer, but no reference yet.");
        }
        if (event_.is(Inserted))
            return fmt::format("put a new credential for uid {} on its chain.", event_.value);
        if (event_.is(Used)) return "used " + it() + ".";
        if (event_.extra == 0) return "left its read section with a miss, so it needs a new credential.";
        if (self_.latest.is(Unlocked) && !scene_.holds(event_.thread, event_.extra))
            return "left its read section and returned the pointer, though it has given its reference back.";
        if (dead())
            return "left its read section with a credential that is already destroyed. Nothing keeps it now.";
        return "left its read section. From here only its reference keeps the credential.";
    }

    [[nodiscard]] std::string aboutTheFlag() const {
        const bool set = event_.value != 0;
        const auto saw = [&](std::string_view ifSet, std::string_view ifClear) {
            return fmt::format("saw HASHED {}{}", set ? "set" : "clear", set ? ifSet : ifClear);
        };
        switch (event_.step<CredStep>()) {
            case Peeked:
                return saw(" on " + it() + ". It holds no lock, so that may change at once.", ": a miss.");
            case Confirmed:
                return saw(" after its increment, so the reference is good. It took no lock.",
                           protocol_ == CredProtocol::Ordered
                               ? ". The collector may yet set it again, so it asks under the lock."
                               : ", so it must put the reference that it has just taken.");
            case Rechecked:
                return saw(" under the lock, so the credential is alive.",
                           " under the lock: the collector has evicted this credential.");
            case PutTested:
                return "began to put " + it() + ", and " + saw(".", ". Whoever reaches 0 destroys it.");
            default: return saw(", so the credential stays in the cache, idle.", ", so it must destroy it.");
        }
    }

    [[nodiscard]] std::string incremented() const {
        const std::string raised = fmt::format("raised the count of {} to {}", it(), before_ + 1);
        const bool locked = scene_.line().holder() == event_.thread;
        if (locked) return raised + ", under the lock.";
        switch (protocol_) {
            case CredProtocol::V1:
                return raised + (dead() ? ". That is too late: it is already destroyed." : ", with no lock.");
            case CredProtocol::V2:
            case CredProtocol::V2Null:
                if (before_ == 0) return raised + ". It was 0, so it will check again under the lock.";
                return raised +
                       (dead() ? ". That is not 1, so it skips the check, though the credential is dead."
                               : ". That is not 1, so it skips the lock.");
            case CredProtocol::Ordered: return raised + " first, and will look at HASHED second.";
            default: return raised + ", since it was not 0.";
        }
    }

    [[nodiscard]] std::string aboutTheCount() const {
        switch (event_.step<CredStep>()) {
            case Incremented: return incremented();
            case Pinned: return fmt::format("took a reference of its own, making the count {}.", before_ + 1);
            case BackedOut:
                return fmt::format(
                    "backed out with a bare decrement, to {}.{}", before_ - 1,
                    before_ == 1 && !dead() ? " Nobody is left to destroy it: that is a leak." : "");
            case Dropped:
                return fmt::format("dropped {} reference to {}, leaving {}.",
                                   protocol_ == CredProtocol::Upstream && event_.thread == scene_.collector()
                                       ? "the table’s"
                                       : "its",
                                   it(), before_ - 1);
            case Declined:
                return protocol_ == CredProtocol::Upstream
                           ? "found the count at 0, which here can only mean dead, and left it so."
                           : "found the count at 0, which may mean idle or dead. Only the lock can tell.";
            case NeedsLock: return "holds the last reference to " + it() + ". Going to 0 needs the lock.";
            default:
                return fmt::format("read a count of {} on {}: {}.", before_, it(),
                                   before_ == idleCount(protocol_) ? "nobody is using it"
                                                                   : "it is in use after all, and stays");
        }
    }

    [[nodiscard]] std::string aboutTheEnd() const {
        switch (event_.step<CredStep>()) {
            case Unchained:
                return "took " + it() +
                       " off its chain. Lookups that have found it still have their pointers.";
            case Cleared:
                return "cleared HASHED on " + it() +
                       (protocol_ == CredProtocol::Ordered ? " first, and will read the count second." : ".");
            case Restored: return "set HASHED again.";
            case Destroyed: return "passed " + it() + " to call_rcu. It will be freed after a grace period.";
            case Freed: return "freed " + it() + ", since the grace period is over. Its memory is poisoned.";
            default: break;
        }
        int readers = 0;
        for (int thread = 0; thread < scene_.threads(); ++thread)
            readers += scene_.thread(thread).reading ? 1 : 0;
        if (readers == 0) return "began a grace period. Nobody is in a read section, so it is over at once.";
        return "began a grace period, which must outlast " + plural(readers, "read section") + ".";
    }

    const CredcacheScene& scene_;
    const Event& event_;
    const CredcacheScene::Thread& self_;
    const CredcacheScene::Entry* entry_;
    CredProtocol protocol_;
    int before_; // the count, if the event is about it
};

int firstAwaited(const CredcacheScene& scene) {
    for (int thread = 0; thread < scene.threads(); ++thread) {
        if (scene.thread(thread).awaited) return thread;
    }
    return kNobody;
}

} // namespace

std::string CredcacheScene::narrate(const Event& event) const {
    return label(event.thread) + " " + Narrator(*this, event).sentence();
}

std::string CredcacheScene::whyWaiting(int index) const {
    if (lane(index).activity == Lane::Activity::Waiting) {
        const std::string waits = label(index) + " is waiting for the cache’s lock";
        if (line_.holder() != kNobody) return waits + ", which " + label(line_.holder()) + " holds.";
        return line_.next() == kNobody ? waits + "." : waits + ". It is " + label(line_.next()) + "’s turn.";
    }
    if (const int reader = firstAwaited(*this); reader != kNobody)
        return "G cannot free anything until " + label(reader) + " leaves its read section.";
    return "G has nothing to prune for now, and sleeps until its next pass.";
}

std::string CredcacheScene::status(int index) const {
    const Thread& self = thread(index);
    if (lane(index).activity == Lane::Activity::Waiting)
        return line_.holder() == kNobody ? "wants the lock" : "waits for " + label(line_.holder());
    const std::string uid = std::to_string(self.uid);
    switch (self.task) {
        case Task::None: break;
        case Task::LookUp: return "looks up " + uid;
        case Task::Create: return "adds " + uid;
        case Task::Use: return "has " + uid;
        case Task::Put: return "puts " + uid;
        case Task::Prune: return "prunes " + uid;
        case Task::AwaitReaders:
            return firstAwaited(*this) == kNobody ? "may free" : "waits for " + label(firstAwaited(*this));
    }
    return index == collector() ? "collector" : "";
}

} // namespace lockstep::threads
