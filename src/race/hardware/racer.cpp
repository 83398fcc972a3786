#include "race/hardware/racer.h"

#include <bit>
#include <random>
#include <thread>

#include "host/clock.h"

namespace lockstep::race {
namespace {

using Why = Standstill::Why;

// Until then a waiter uses no atomic instruction of its own, which would hide reordering.
constexpr int kQuietTurns = 24;
constexpr int kMostLaps = 100'000;
constexpr std::int64_t kLongestLap = 100'000; // instructions; recursion can go on with no jump back

constexpr std::uint8_t endingOf(FaultKind kind) {
    return static_cast<std::uint8_t>(static_cast<int>(kind) + 1);
}

constexpr std::uint8_t endingOf(Why why) {
    if (why == Why::Tired) return kUnfinished;
    return endingOf(why == Why::Blocked ? FaultKind::Deadlock : FaultKind::Livelock);
}

} // namespace

std::uint8_t endingOf(const Arena& arena) {
    const std::uint32_t late = arena.lateFaults;
    if (late == 0) return arena.ending;
    // Of two, either may have followed from the other.
    return std::has_single_bit(late) ? endingOf(static_cast<FaultKind>(std::countr_zero(late))) : kUnfinished;
}

Racer::Racer(Track& track, int number)
    : track_(track),
      number_(number),
      memory_(track.program, number, outcome_),
      interpreter_(track.program, memory_, task_, outcome_, fuel_),
      seed_(std::random_device{}()) {}

void Racer::run(Arena& arena, std::uint32_t round) {
    arena_ = &arena;
    round_ = round;
    vigil_ = {};
    memory_.enter(arena);
    // Reordering needs steps in quick succession, and a race needs a gap: so no gaps, a few, or many.
    const std::uint32_t style = track_.crowded ? 3 : random() % 4;
    pauses_ = style == 0 ? 0 : random();
    if (style == 1 || style == 2) pauses_ &= random() & random();
    number_ == track_.program.callbackTask() ? runCallbacks() : runThread();
    if (vigil_.reported) track_.standstill.withdraw(number_);
    Standstill::leave(arena);
}

void Racer::runThread() {
    task_ = track_.start.cpus[static_cast<std::size_t>(number_)].tasks[0];
    fuel_ = limits::kPrivateWork;
    jitter();
    const int entry = track_.program.threads[static_cast<std::size_t>(number_)].function;
    if (task_.status == Task::Status::Unstarted && !interpreter_.start(entry)) {
        fail();
    } else if (runToEnd()) {
        arena_->task(number_).results = task_.results;
    }
}

bool Racer::runToEnd() {
    std::int64_t lap = 0;
    while (task_.status != Task::Status::Finished) {
        outcome_.looped = task_.status == Task::Status::Spinning;
        fuel_ = limits::kPrivateWork;
        const bool stepped = outcome_.looped || interpreter_.step();
        if (!stepped && outcome_.kind != Outcome::Kind::Blocked) return failInStep();
        if (!vigil_.changed && stepped) vigil_.changed = changedMemory();
        if (task_.status == Task::Status::Finished) break;
        lap = outcome_.looped ? 0 : lap + limits::kPrivateWork - fuel_;
        if (!stepped || outcome_.looped || lap > kLongestLap) {
            if (!watch(!stepped)) return false;
        } else {
            pauses_ = std::rotr(pauses_, 1);
            if (pauses_ % 2 == 1) jitter();
        }
    }
    return true;
}

void Racer::runCallbacks() {
    task_ = {};
    while (true) {
        const bool alone = Standstill::leavers(arena_->progress) == track_.threads - 1;
        std::unique_lock lock(arena_->queueLock);
        std::deque<Arena::Callback>& queue = arena_->queue;
        if (queue.empty() && alone) return;
        if (queue.empty() || !arena_->haveClosed(queue.front().awaited)) {
            lock.unlock();
            if (!watch(true)) return;
            continue;
        }
        const Deferred entry = queue.front().entry;
        queue.pop_front();
        lock.unlock();
        vigil_.changed = true;
        // A callback that queues itself again is a loop.
        if (!runCallback(entry) || !watch(false)) return;
    }
}

bool Racer::runCallback(const Deferred& entry) {
    const auto function = static_cast<std::size_t>(functionOf(entry.function));
    fuel_ = limits::kPrivateWork;
    if (entry.function == 0) return memory_.free(addressOf(objectOf(entry.head))) || fail();
    if (function >= track_.program.functions.size()) return end(endingOf(FaultKind::OutOfBounds));
    // As in the model, RCU's own use of a freed head counts only if the callback's first step goes well.
    const bool headIsGone = !memory_.reach(entry.head, 1);
    if (!interpreter_.start(static_cast<int>(function), entry.head)) return fail();
    if (headIsGone) {
        const bool faults = task_.status == Task::Status::Parked && !interpreter_.step();
        return faults && outcome_.kind != Outcome::Kind::Blocked ? fail()
                                                                 : end(endingOf(FaultKind::UseAfterFree));
    }
    const bool finished = runToEnd();
    vigil_.changed = true;
    return finished;
}

bool Racer::changedMemory() const {
    if (task_.status == Task::Status::Spinning && outcome_.pc < 0) return false;
    switch (track_.program.instruction(outcome_.pc).action.op) {
        case Op::Load:
        case Op::TestBit:
        case Op::Fence:
        case Op::Barrier: return outcome_.managed;
        case Op::Update:
        case Op::TryLock:
        case Op::TryDown: return outcome_.managed || outcome_.before != outcome_.after;
        default: return true;
    }
}

// After a try that was blocked, or a step that jumped back or should have by now.
bool Racer::watch(bool blocked) {
    if (arena_->ending.load(std::memory_order_relaxed) != 0 ||
        track_.stopping.load(std::memory_order_relaxed))
        return end(kUnfinished);
    if (blocked || !vigil_.changed || vigil_.turns % 4 == 0) {
        pause(vigil_.turns);
    } else {
        ++vigil_.turns;
    }
    if (vigil_.turns < kQuietTurns) return true;

    std::optional<Why> why;
    if (!vigil_.changed && blocked) why = Why::Blocked;
    if (!vigil_.changed && !blocked && task_ == snapshot_) why = Why::Spinning;
    vigil_.laps = why ? vigil_.laps : vigil_.laps + 1;
    if (!why && vigil_.laps > kMostLaps) why = Why::Tired;
    if (why) {
        vigil_.reported = true;
        const std::optional<Why> all = track_.standstill.report(*arena_, round_, number_, vigil_.seen, *why);
        if (all) return end(endingOf(*all));
    }
    // A cycle may take several laps, so the snapshot is kept for longer each time.
    if (!why && !vigil_.changed && vigil_.laps < vigil_.nextSnapshot) return true;
    if (vigil_.changed && why != Why::Tired) Standstill::announce(*arena_);
    vigil_.changed = vigil_.changed && why == Why::Tired;
    vigil_.seen = arena_->progress;
    vigil_.nextSnapshot = 2 * vigil_.laps + 1;
    outcome_.managed = false;
    snapshot_ = task_;
    return true;
}

bool Racer::fail() {
    return end(outcome_.kind == Outcome::Kind::Faulted ? endingOf(outcome_.fault.kind()) : kUnfinished);
}

bool Racer::failInStep() {
    const FaultKind kind = outcome_.fault.kind();
    const bool tookEffect = outcome_.fault.pc != outcome_.pc || kind == FaultKind::Refcount;
    if (outcome_.kind == Outcome::Kind::Faulted && tookEffect)
        arena_->lateFaults.fetch_or(1U << static_cast<unsigned>(kind));
    return fail();
}

bool Racer::end(std::uint8_t ending) {
    std::uint8_t none = 0;
    arena_->ending.compare_exchange_strong(none, ending);
    return false;
}

void Racer::pause(int& turns) const {
    turns = std::min(turns + 1, 1 << 30);
    // With a CPU each, a yield would only hand it to some other program just as the partner arrives.
    track_.crowded ? std::this_thread::yield() : cpuRelax();
}

// From nothing to about a microsecond, each doubling as likely as the next. Threads that share a CPU overlap
// only where one gives way.
void Racer::jitter() {
    const std::uint32_t bits = random();
    if (track_.crowded && bits >> 28 == 0) std::this_thread::yield();
    for (std::uint32_t turns = (bits & 0xfff) >> (bits >> 12) % 13; turns > 0; --turns) asm volatile("");
}

std::uint32_t Racer::random() {
    seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(seed_ >> 32);
}

} // namespace lockstep::race
