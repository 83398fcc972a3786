#pragma once

#include <algorithm>

#include "race/machine/changes.h"
#include "race/machine/task.h"
#include "race/program/bounds.h"

// What each step means, in terms of a Memory. A Memory acts for one task, and has:
//   reach(address, size)                  whether that may be touched
//   load, store(address, scalar[, value]) after reach
//   update(address, scalar, change)       atomically applies `change`, which may decline; gives the old value
//   drained()                             whether its earlier stores have reached memory
//   barrier()                             for one that sc and tso do not need, but a weaker machine does
//   enterSection(), leaveSection()        the outermost only
//   startGrace(), awaitGrace(), defer(head, function or 0), free(address)
//   allocate, initialise, clear, retire   for objects; see Interpreter
//   cpu(), inInterrupt()
// A call that returns false has said why in the outcome.
namespace lockstep::race {

inline bool checkSleep(const Task& task, bool inInterrupt, Outcome& outcome) {
    for (const HeldLock& lock : task.held) {
        if (lock.kind != LockKind::Mutex) return outcome.fail(Cause::SleepsUnderLock, lock.address);
    }
    if (inInterrupt) return outcome.fail(Cause::SleepsInInterrupt);
    if (task.sections > 0) return outcome.fail(Cause::SleepsInSection);
    return !task.masked || outcome.fail(Cause::SleepsMasked);
}

template <class Memory>
class Steps {
public:
    Steps(Memory& memory, Task& task, Outcome& outcome, const Instruction& in, bool strict)
        : memory_(memory),
          task_(task),
          outcome_(outcome),
          action_(in.action),
          scalar_(in.scalar),
          address_(task.target(in)),
          b_(task.read(in.b)),
          c_(task.read(in.c)),
          strict_(strict) {}

    bool take(std::int64_t& result) {
        outcome_.address = address_;
        if (waitsForBuffer(action_) && !memory_.drained()) return outcome_.block(Wait::Buffer);
        if (strict_ && maySleep(action_) && !checkSleep(task_, memory_.inInterrupt(), outcome_)) return false;
        switch (action_.op) {
            case Op::Fence: return true;
            case Op::Barrier: memory_.barrier(); return true;
            case Op::Interrupts: mask(result); return true;
            case Op::EnterSection: return enterSection();
            case Op::LeaveSection: return leaveSection();
            case Op::StartGrace: return memory_.startGrace();
            case Op::AwaitGrace: return memory_.awaitGrace();
            case Op::CallRcu:
                return b_ == 0 ? outcome_.fail(Cause::NullPointer) : memory_.defer(address_, b_);
            case Op::FreeRcu: return address_ == 0 || memory_.defer(advance(address_, b_), 0);
            case Op::Free: return address_ == 0 || memory_.free(address_);
            default: return memory_.reach(address_, sizeOf(scalar_)) && access(result);
        }
    }

private:
    bool access(std::int64_t& result) {
        switch (action_.op) {
            case Op::Load: result = load(); return true;
            case Op::TestBit: result = (load() & b_) != 0 ? 1 : 0; return true;
            case Op::Store: return store(b_);
            case Op::CpuAdd: return store(*changed(action_.change, scalar_, load(), b_, 0));
            case Op::Update: return update(result);
            case Op::Unlock: return unlock(result);
            default: return synchronise(result);
        }
    }

    std::int64_t load() { return outcome_.before = outcome_.after = memory_.load(address_, scalar_); }

    bool store(std::int64_t value) {
        outcome_.after = value;
        return memory_.store(address_, scalar_, value);
    }

    template <class Change>
    std::optional<std::int64_t> change(Change how) {
        outcome_.before = memory_.update(address_, scalar_, how);
        const std::optional<std::int64_t> now = how(outcome_.before);
        outcome_.after = now.value_or(outcome_.before);
        return now;
    }

    bool update(std::int64_t& result) {
        const auto now =
            change([this](std::int64_t old) { return changed(action_.change, scalar_, old, b_, c_); });
        result = yielded(action_.yield, scalar_, outcome_.before, now, b_);
        if (!action_.counted || !now) return true;
        if (action_.change == Change::Add && outcome_.before == 0)
            return outcome_.fail(Cause::RaisedFromZero, address_);
        return *now >= 0 || outcome_.fail(Cause::BelowZero, address_);
    }

    bool synchronise(std::int64_t& result) {
        const bool done = change([this](std::int64_t old) { return synchronised(action_, old); }).has_value();
        const bool tries = action_.op == Op::TryLock || action_.op == Op::TryDown;
        if (!done && !tries) return outcome_.block(Wait::Word);
        if (tries) result = done == (action_.op == Op::TryLock) ? 1 : 0;
        if (!done || (action_.op != Op::Lock && action_.op != Op::TryLock)) return true;
        if (task_.held.size() == limits::kQueueLength) return outcome_.cut(Limit::Queue);
        const HeldLock lock{address_, action_.lock};
        task_.held.insert(std::ranges::upper_bound(task_.held, lock), lock);
        mask(result);
        return true;
    }

    bool unlock(std::int64_t& result) {
        const auto held = std::ranges::find(task_.held, HeldLock{address_, action_.lock});
        if (held != task_.held.end()) {
            task_.held.erase(held);
        } else if (strict_) {
            return outcome_.fail(Cause::NotHeld, address_);
        }
        mask(result);
        if (unlocksByStore(action_)) return store(0);
        change([this](std::int64_t old) { return synchronised(action_, old); });
        return true;
    }

    // The saved flags are 1 if interrupts were on.
    void mask(std::int64_t& result) {
        if (action_.masking == Masking::None) return;
        result = task_.masked ? 0 : 1;
        task_.masked = action_.masking == Masking::Restore ? b_ == 0 : action_.masking != Masking::Enable;
    }

    bool enterSection() {
        if (task_.sections++ == 0) memory_.enterSection();
        return true;
    }

    bool leaveSection() {
        if (task_.sections == 0) return outcome_.fail(Cause::NoSection);
        return --task_.sections > 0 || memory_.leaveSection();
    }

    Memory& memory_;
    Task& task_;
    Outcome& outcome_;
    Action action_;
    Scalar scalar_;
    Address address_;
    std::int64_t b_;
    std::int64_t c_;
    bool strict_;
};

} // namespace lockstep::race
