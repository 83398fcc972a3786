#pragma once

#include <limits>
#include <optional>

#include "race/program/instruction.h"

// What the atomic operations do to a word.
namespace lockstep::race {

inline constexpr std::int64_t kWriter = -1; // in an rwlock_t, which otherwise counts its readers
inline constexpr std::int64_t kCompletedForAll = std::numeric_limits<int>::max();

// Nothing, if the operation's condition fails.
constexpr std::optional<std::int64_t> changed(Change change, Scalar scalar, std::int64_t old, std::int64_t b,
                                              std::int64_t c) {
    const auto plus = [=](std::int64_t more) { return apply(Operator::Add, scalar, old, more); };
    const auto only = [](bool condition, std::int64_t value) {
        return condition ? std::optional(value) : std::nullopt;
    };
    switch (change) {
        case Change::Add: return plus(b);
        case Change::Subtract: return apply(Operator::Subtract, scalar, old, b);
        case Change::And: return old & b;
        case Change::Or: return old | b;
        case Change::Xor: return old ^ b;
        case Change::AndNot: return old & ~b;
        case Change::Exchange: return b;
        case Change::CompareExchange: return only(old == b, c);
        case Change::AddUnless: return only(old != c, plus(b));
        case Change::IncUnlessNegative: return only(old >= 0, plus(1));
        case Change::DecUnlessPositive: return only(old <= 0, plus(-1));
        case Change::DecIfPositive: return only(old > 0, plus(-1));
    }
    return std::nullopt;
}

constexpr std::int64_t yielded(Yield yield, Scalar scalar, std::int64_t old, std::optional<std::int64_t> now,
                               std::int64_t b) {
    switch (yield) {
        case Yield::Nothing:
        case Yield::Old: return old;
        case Yield::New: return now.value_or(old);
        case Yield::NewIsZero: return static_cast<std::int64_t>(now == 0);
        case Yield::NewIsNegative: return static_cast<std::int64_t>(now.value_or(old) < 0);
        case Yield::Changed: return static_cast<std::int64_t>(now.has_value());
        case Yield::OldBit: return static_cast<std::int64_t>((old & b) != 0);
        case Yield::OldLessOne: return apply(Operator::Subtract, scalar, old, 1);
    }
    return 0;
}

// The same for locks, semaphores and completions. Nothing means that it must wait, or that a try failed.
constexpr std::optional<std::int64_t> synchronised(Action action, std::int64_t old) {
    const auto only = [](bool condition, std::int64_t value) {
        return condition ? std::optional(value) : std::nullopt;
    };
    switch (action.op) {
        case Op::Lock:
        case Op::TryLock:
            if (action.lock == LockKind::Read) return only(old >= 0, old + 1);
            return only(old == 0, action.lock == LockKind::Write ? kWriter : 1);
        case Op::Unlock: return action.lock == LockKind::Read ? old - 1 : 0;
        case Op::Down:
        case Op::TryDown: return only(old > 0, old - 1);
        case Op::Wait: return only(old > 0, old == kCompletedForAll ? old : old - 1);
        case Op::CompleteAll: return kCompletedForAll;
        default: return old == kCompletedForAll ? old : old + 1;
    }
}

// On x86 a spinlock and a write lock are released by an ordinary store.
constexpr bool unlocksByStore(Action action) {
    return action.op == Op::Unlock && (action.lock == LockKind::Spin || action.lock == LockKind::Write);
}

constexpr bool waitsForBuffer(Action action) {
    switch (action.op) {
        case Op::Load:
        case Op::TestBit:
        case Op::Store:
        case Op::CpuAdd:
        case Op::Barrier:
        case Op::Interrupts:
        case Op::EnterSection:
        case Op::LeaveSection: return false;
        default: return !unlocksByStore(action);
    }
}

constexpr bool maySleep(Action action) {
    return (action.op == Op::Lock && action.lock == LockKind::Mutex) || action.op == Op::Down ||
           action.op == Op::Wait || action.op == Op::StartGrace;
}

} // namespace lockstep::race
