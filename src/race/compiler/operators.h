#pragma once

#include <array>
#include <string_view>

#include "race/program/arithmetic.h"

namespace lockstep::race {

inline constexpr int kLeastPrecedence = 1;

// A binary operator of C. A higher precedence binds tighter.
struct Infix {
    std::string_view spelling;
    int precedence;
    Operator op;

    // && and ||, whose `op` is And and Or.
    [[nodiscard]] constexpr bool isLogical() const { return precedence <= 2; }
};

inline const Infix* findInfix(std::string_view spelling) {
    using enum Operator;
    static constexpr std::array<Infix, 18> kInfixes{{{"||", 1, Or},
                                                     {"&&", 2, And},
                                                     {"|", 3, Or},
                                                     {"^", 4, Xor},
                                                     {"&", 5, And},
                                                     {"==", 6, Equal},
                                                     {"!=", 6, NotEqual},
                                                     {"<", 7, Less},
                                                     {"<=", 7, LessOrEqual},
                                                     {">", 7, Greater},
                                                     {">=", 7, GreaterOrEqual},
                                                     {"<<", 8, ShiftLeft},
                                                     {">>", 8, ShiftRight},
                                                     {"+", 9, Add},
                                                     {"-", 9, Subtract},
                                                     {"*", 10, Multiply},
                                                     {"/", 10, Divide},
                                                     {"%", 10, Remainder}}};
    for (const Infix& infix : kInfixes) {
        if (infix.spelling == spelling) return &infix;
    }
    return nullptr;
}

} // namespace lockstep::race
