#pragma once

#include <algorithm>
#include <cassert>

#include "race/machine/changes.h"
#include "race/machine/outcome.h"
#include "race/machine/task.h"
#include "race/program/bounds.h"
#include "race/program/op_traits.h"

// What each step means. A step is an operation that other actors can observe or affect: an access to shared
// memory, a barrier, or an operation on a lock or on RCU. interpreter.h runs the code between steps.
//
// Steps are written in terms of a Memory, which is one task's view of all that is shared. ModelMemory is the
// one for a modelled machine, and HostMemory the one for real CPUs. A Memory has these calls:
//
//   checkAccess(address, size)            whether those bytes belong to a live object
//   load(address, scalar)                 this and the next two follow a checkAccess() of the same address
//   store(address, scalar, value)
//   update(address, scalar, change)       atomically sets the word to change(old), and returns old
//   drained()                             whether the task's earlier stores have reached memory
//   barrier()                             one that sc and tso do not need, but a weaker machine does
//   enterSection(), leaveSection()        for the outermost RCU read section only
//   startGrace(), awaitGrace()            the two halves of synchronize_rcu()
//   queueCallback(head, function)         call_rcu(), or kfree_rcu() if the function is 0
//   free(address)
//   allocate, initialise, clear, retire   the life of an object, which the interpreter manages
//   cpu(), inInterrupt()
//
// Here and in a Memory, a function that returns false has recorded the reason in the Outcome.
namespace lockstep::race {

// Whether the task may sleep here. The kernel forbids that in atomic context.
inline bool checkSleep(const Task& task, bool inInterrupt, Outcome& outcome) {
    const auto spinning =
        std::ranges::find_if(task.held, [](const HeldLock& lock) { return lock.kind != LockKind::Mutex; });
    if (spinning != task.held.end()) {
        outcome.fail(Cause::SleepsUnderLock, spinning->address);
    } else if (inInterrupt) {
        outcome.fail(Cause::SleepsInInterrupt);
    } else if (task.sections > 0) {
        outcome.fail(Cause::SleepsInSection);
    } else if (task.masked) {
        outcome.fail(Cause::SleepsMasked);
    } else {
        return true;
    }
    return false;
}

// One step of one task, with its operands read.
template <class Memory>
class StepExecutor {
public:
    // Without `checksLocking`, the task may release a lock that it does not hold, and sleep anywhere.
    StepExecutor(Memory& memory, Task& task, Outcome& outcome, const Instruction& in, bool checksLocking)
        : memory_(memory),
          task_(task),
          outcome_(outcome),
          action_(in.action),
          scalar_(in.scalar),
          address_(task.target(in)),
          b_(task.read(in.b)),
          c_(task.read(in.c)),
          checksLocking_(checksLocking) {}

    // Leaves the operation's return value in Outcome::result.
    bool take() {
        outcome_.address = address_;
        outcome_.result = 0;
        if (waitsForBuffer(action_) && !memory_.drained()) {
            outcome_.block(Wait::Buffer);
            return false;
        }
        if (checksLocking_ && maySleep(action_)) {
            if (!checkSleep(task_, memory_.inInterrupt(), outcome_)) return false;
        }
        if (traitsOf(action_.op).access != OpTraits::Access::None) {
            if (!memory_.checkAccess(address_, sizeOf(scalar_))) return false;
        }
        return perform();
    }

private:
    bool perform() {
        switch (action_.op) {
            case Op::Load: outcome_.result = load(); return true;
            case Op::TestBit: outcome_.result = (load() & b_) != 0 ? 1 : 0; return true;
            case Op::Store: return store(b_);
            case Op::CpuAdd: return store(*afterAtomic(action_.change, scalar_, load(), b_, 0));
            case Op::Update: return atomic();

            case Op::Fence: return true; // take() has waited for the store buffer
            case Op::Barrier: memory_.barrier(); return true;

            case Op::Lock: return lock();
            case Op::TryLock: return tryLock();
            case Op::Unlock: return unlock();
            case Op::Interrupts: applyMasking(); return true;

            case Op::Down: return updateOrBlock(afterDown);
            case Op::TryDown: outcome_.result = update(afterDown) ? 0 : 1; return true; // 0 means success
            case Op::Wait: return updateOrBlock(afterWait);
            case Op::Up:
            case Op::Complete: update(afterSignal); return true;
            case Op::CompleteAll:
                update([](std::int64_t) { return NewValue(kCompletedForAll); });
                return true;

            case Op::EnterSection: enterSection(); return true;
            case Op::LeaveSection: return leaveSection();
            case Op::StartGrace: memory_.startGrace(); return true;
            case Op::AwaitGrace: return memory_.awaitGrace();
            case Op::CallRcu: return callRcu();
            case Op::FreeRcu:
            case Op::Free: return free();

            case Op::Constant:
            case Op::Move:
            case Op::Binary:
            case Op::Offset:
            case Op::CheckIndex:
            case Op::Jump:
            case Op::JumpIf:
            case Op::JumpUnless:
            case Op::Call:
            case Op::Return:
            case Op::LoadLocal:
            case Op::StoreLocal:
            case Op::ClearLocal:
            case Op::NewLocal:
            case Op::Initialise:
            case Op::Clear:
            case Op::Allocate:
            case Op::Assert:
            case Op::Refute:
            case Op::CompilerBarrier:
            case Op::Cpu: break;
        }
        assert(false && "a task is only ever parked before a step");
        return false;
    }

    std::int64_t load() {
        const std::int64_t value = memory_.load(address_, scalar_);
        outcome_.before = outcome_.after = value;
        return value;
    }

    bool store(std::int64_t value) {
        outcome_.after = value;
        return memory_.store(address_, scalar_, value);
    }

    // One atomic read-modify-write, by one of the functions of changes.h.
    template <class Function>
    NewValue update(Function change) {
        outcome_.before = memory_.update(address_, scalar_, change);
        const NewValue now = change(outcome_.before);
        outcome_.after = now.value_or(outcome_.before);
        return now;
    }

    template <class Function>
    bool updateOrBlock(Function change) {
        if (update(change)) return true;
        outcome_.block(Wait::Word);
        return false;
    }

    bool atomic() {
        const NewValue now =
            update([this](std::int64_t old) { return afterAtomic(action_.change, scalar_, old, b_, c_); });
        outcome_.result = resultOfAtomic(action_.yield, scalar_, outcome_.before, now, b_);
        if (!action_.counted || !now) return true;

        // A refcount_t must not come back from 0, or go below it.
        if (action_.change == Change::Add && outcome_.before == 0) {
            outcome_.fail(Cause::RaisedFromZero, address_);
            return false;
        }
        if (*now < 0) {
            outcome_.fail(Cause::BelowZero, address_);
            return false;
        }
        return true;
    }

    bool acquireLockWord() {
        return update([this](std::int64_t old) { return afterLock(action_.lock, old); }).has_value();
    }

    bool lock() {
        if (acquireLockWord()) return noteLockHeld();
        outcome_.block(Wait::Word);
        return false;
    }

    bool tryLock() {
        if (!acquireLockWord()) return true; // the step is taken, and its result is 0
        outcome_.result = 1;
        return noteLockHeld();
    }

    bool noteLockHeld() {
        if (task_.held.size() == limits::kQueueLength) {
            outcome_.cutOff(Limit::Queue);
            return false;
        }
        const HeldLock taken{address_, action_.lock};
        task_.held.insert(std::ranges::upper_bound(task_.held, taken), taken);
        applyMasking();
        return true;
    }

    bool unlock() {
        const auto held = std::ranges::find(task_.held, HeldLock{address_, action_.lock});
        if (held != task_.held.end()) {
            task_.held.erase(held);
        } else if (checksLocking_) {
            outcome_.fail(Cause::NotHeld, address_);
            return false;
        }
        applyMasking();
        if (unlocksByStore(action_)) return store(0);
        update([this](std::int64_t old) { return afterUnlock(action_.lock, old); });
        return true;
    }

    // Turns interrupts on or off. The result is the flags to save: 1 if they were on.
    void applyMasking() {
        const bool wereOn = !task_.masked;
        switch (action_.masking) {
            case Masking::None: return;
            case Masking::Disable:
            case Masking::Save: task_.masked = true; break;
            case Masking::Enable: task_.masked = false; break;
            case Masking::Restore: task_.masked = b_ == 0; break;
        }
        outcome_.result = wereOn ? 1 : 0;
    }

    void enterSection() {
        ++task_.sections;
        if (task_.sections == 1) memory_.enterSection();
    }

    bool leaveSection() {
        if (task_.sections == 0) {
            outcome_.fail(Cause::NoSection);
            return false;
        }
        --task_.sections;
        if (task_.sections > 0) return true;
        return memory_.leaveSection();
    }

    bool callRcu() {
        if (b_ == 0) {
            outcome_.fail(Cause::NullPointer);
            return false;
        }
        return memory_.queueCallback(address_, b_);
    }

    bool free() {
        if (address_ == 0) return true; // freeing NULL does nothing
        if (action_.op == Op::FreeRcu) return memory_.queueCallback(advance(address_, b_), 0);
        return memory_.free(address_);
    }

    Memory& memory_;
    Task& task_;
    Outcome& outcome_;
    Action action_;
    Scalar scalar_;
    Address address_;
    std::int64_t b_;
    std::int64_t c_;
    bool checksLocking_;
};

} // namespace lockstep::race
