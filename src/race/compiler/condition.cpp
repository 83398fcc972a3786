// The expressions of #if. They have a parser of their own because their rules differ from C's: every value
// has 64 bits, and a name is no variable. It works the value out as it reads, by precedence climbing.
#include "race/compiler/condition.h"

#include "race/compiler/cursor.h"
#include "race/compiler/operators.h"

namespace lockstep::race {
namespace {

struct Value {
    std::int64_t bits = 0;
    bool isUnsigned = false;
};

Value truth(bool holds) {
    return {holds ? 1 : 0};
}

// `evaluated` is false in an operand that &&, || or ?: passes over, where dividing by zero does no harm.
class Evaluator {
public:
    explicit Evaluator(std::span<const Token> tokens) : in_(tokens) {}

    std::int64_t whole() {
        const Value value = conditional(true);
        if (!in_.atEnd()) in_.wanted("an operator");
        return value.bits;
    }

private:
    // conditional = binary ("?" conditional ":" conditional)?
    Value conditional(bool evaluated) {
        const Cursor::NestingGuard nesting(in_);
        const Value test = binary(kLeastPrecedence, evaluated);
        if (!in_.accept("?")) return test;
        const Value yes = conditional(evaluated && test.bits != 0);
        in_.expect(":");
        const Value no = conditional(evaluated && test.bits == 0);
        return {test.bits != 0 ? yes.bits : no.bits, yes.isUnsigned || no.isUnsigned};
    }

    // binary = unary (infix unary)*
    Value binary(int leastPrecedence, bool evaluated) {
        Value left = unary(evaluated);
        while (const Infix* infix = findInfix(in_.peek().text)) {
            if (infix->precedence < leastPrecedence) break;
            const Position at = in_.next().at;
            // && after false, and || after true, are short-circuited.
            const bool decided = infix->isLogical() && (left.bits != 0) == (infix->op == Operator::Or);
            const Value right = binary(infix->precedence + 1, evaluated && !decided);
            if (infix->isLogical()) {
                left = truth((decided ? left : right).bits != 0);
            } else if (!divides(infix->op) || right.bits != 0) {
                left = combine(infix->op, left, right);
            } else if (evaluated) {
                throw Mistake{at, "This divides by zero."};
            }
        }
        return left;
    }

    static Value combine(Operator op, Value left, Value right) {
        const bool shifts = op == Operator::ShiftLeft || op == Operator::ShiftRight;
        const bool isUnsigned = left.isUnsigned || (right.isUnsigned && !shifts);
        return {apply(op, isUnsigned ? Scalar::U64 : Scalar::I64, left.bits, right.bits),
                isUnsigned && !compares(op)};
    }

    // unary = ("!" | "+" | "-" | "~") unary | "(" conditional ")" | name | number | character
    Value unary(bool evaluated) {
        const Cursor::NestingGuard nesting(in_);
        if (in_.accept("!")) return truth(unary(evaluated).bits == 0);
        if (in_.accept("+")) return unary(evaluated);
        if (in_.accept("-")) return combine(Operator::Subtract, {}, unary(evaluated));
        if (in_.accept("~")) return combine(Operator::Xor, {-1}, unary(evaluated));
        if (in_.accept("(")) {
            const Value value = conditional(evaluated);
            in_.expect(")");
            return value;
        }
        if (in_.at("NR_CPUS"))
            throw Mistake{in_.peek().at,
                          "NR_CPUS is not known until the threads are. Test your own #define."};
        if (in_.peek().kind == Token::Kind::Name) return truth(in_.next().is("true"));
        if (in_.peek().kind != Token::Kind::Number && in_.peek().kind != Token::Kind::Character)
            in_.wanted("a number");
        const Token& token = in_.next();
        const auto bits = static_cast<std::int64_t>(integerOf(token).value);
        // Here 0xffffffff fits a signed type, which in code it does not.
        return {bits, token.kind == Token::Kind::Number &&
                          (bits < 0 || token.text.find_first_of("uU") != std::string_view::npos)};
    }

    Cursor in_;
};

} // namespace

std::int64_t evaluateCondition(std::span<const Token> tokens) {
    return Evaluator(tokens).whole();
}

} // namespace lockstep::race
