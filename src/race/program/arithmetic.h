#pragma once

#include <bit>
#include <cstdint>

// C's integer arithmetic, for the compiler and the interpreter alike. Where C leaves a result undefined it
// is x86's: signed overflow wraps, and a shift takes its count modulo the width.
namespace lockstep::race {

// A signed or an unsigned integer of so many bits, in the order of C's conversion ranks.
enum class Scalar : std::uint8_t { I8, U8, I16, U16, I32, U32, I64, U64 };

// `bytes` is 1, 2, 4 or 8.
constexpr Scalar scalarOf(int bytes, bool isSigned) {
    const int rank = std::countr_zero(static_cast<unsigned>(bytes));
    return static_cast<Scalar>(2 * rank + (isSigned ? 0 : 1));
}

constexpr int sizeOf(Scalar scalar) {
    return 1 << (static_cast<int>(scalar) / 2);
}

constexpr bool isSigned(Scalar scalar) {
    return static_cast<int>(scalar) % 2 == 0;
}

// Converts a value to the type. Every value is kept in 64 bits, so this truncates it, and then extends its
// sign or zeros again.
constexpr std::int64_t wrap(Scalar scalar, std::int64_t value) {
    const int spare = 64 - 8 * sizeOf(scalar);
    const std::uint64_t high = static_cast<std::uint64_t>(value) << spare;
    if (isSigned(scalar)) return static_cast<std::int64_t>(high) >> spare;
    return static_cast<std::int64_t>(high >> spare);
}

enum class Operator : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual
};

constexpr bool divides(Operator op) {
    return op == Operator::Divide || op == Operator::Remainder;
}

constexpr bool compares(Operator op) {
    return op >= Operator::Equal;
}

// `scalar` is the operands' type. A divisor is not 0.
constexpr std::int64_t apply(Operator op, Scalar scalar, std::int64_t left, std::int64_t right) {
    const auto a = static_cast<std::uint64_t>(left);
    const auto b = static_cast<std::uint64_t>(right);
    const auto wrapped = [scalar](std::uint64_t bits) {
        return wrap(scalar, static_cast<std::int64_t>(bits));
    };
    const auto count = static_cast<int>(right & (8 * sizeOf(scalar) - 1));
    const bool less = isSigned(scalar) ? left < right : a < b;
    switch (op) {
        case Operator::Add: return wrapped(a + b);
        case Operator::Subtract: return wrapped(a - b);
        case Operator::Multiply: return wrapped(a * b);
        case Operator::Divide:
            if (!isSigned(scalar)) return wrapped(a / b);
            return right == -1 ? wrapped(0 - a) : left / right; // the least value over -1 would trap
        case Operator::Remainder:
            if (!isSigned(scalar)) return wrapped(a % b);
            return right == -1 ? 0 : left % right;
        case Operator::And: return left & right;
        case Operator::Or: return left | right;
        case Operator::Xor: return left ^ right;
        case Operator::ShiftLeft: return wrapped(a << count);
        case Operator::ShiftRight: return isSigned(scalar) ? left >> count : wrapped(a >> count);
        case Operator::Equal: return static_cast<std::int64_t>(a == b);
        case Operator::NotEqual: return static_cast<std::int64_t>(a != b);
        case Operator::Less: return static_cast<std::int64_t>(less);
        case Operator::LessOrEqual: return static_cast<std::int64_t>(less || a == b);
        case Operator::Greater: return static_cast<std::int64_t>(!less && a != b);
        case Operator::GreaterOrEqual: return static_cast<std::int64_t>(!less);
    }
    return 0;
}

} // namespace lockstep::race
