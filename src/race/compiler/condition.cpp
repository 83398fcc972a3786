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

// `counts` is false in an operand that &&, || or ?: passes over, where dividing by zero does no harm.
class Evaluator {
public:
    explicit Evaluator(std::span<const Token> tokens) : in_(tokens) {}

    std::int64_t whole() {
        const Value value = conditional(true);
        if (!in_.atEnd()) in_.wanted("an operator");
        return value.bits;
    }

private:
    Value conditional(bool counts) {
        const Cursor::Deeper deeper(in_);
        const Value test = binary(1, counts);
        if (!in_.accept("?")) return test;
        const Value yes = conditional(counts && test.bits != 0);
        in_.expect(":");
        const Value no = conditional(counts && test.bits == 0);
        return {test.bits != 0 ? yes.bits : no.bits, yes.isUnsigned || no.isUnsigned};
    }

    Value binary(int least, bool counts) {
        Value left = unary(counts);
        while (const Infix* infix = findInfix(in_.peek().text)) {
            if (infix->precedence < least) break;
            const Position at = in_.next().at;
            const bool decided = infix->isLogical() && (left.bits != 0) == (infix->op == Operator::Or);
            const Value right = binary(infix->precedence + 1, counts && !decided);
            if (infix->isLogical()) {
                left = truth((decided ? left : right).bits != 0);
            } else if (!divides(infix->op) || right.bits != 0) {
                left = combine(infix->op, left, right);
            } else if (counts) {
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

    Value unary(bool counts) {
        const Cursor::Deeper deeper(in_);
        if (in_.accept("!")) return truth(unary(counts).bits == 0);
        if (in_.accept("+")) return unary(counts);
        if (in_.accept("-")) return combine(Operator::Subtract, {}, unary(counts));
        if (in_.accept("~")) return combine(Operator::Xor, {-1}, unary(counts));
        if (in_.accept("(")) {
            const Value value = conditional(counts);
            in_.expect(")");
            return value;
        }
        if (in_.at("NR_CPUS"))
            throw Mistake{in_.peek().at,
                          "NR_CPUS is not known until the threads are. Test your own #define."};
        if (in_.peek().kind == Token::Kind::Name) return truth(in_.next().is("true"));
        if (in_.peek().kind != Token::Kind::Number && in_.peek().kind != Token::Kind::Character)
            in_.wanted("a number");
        const IntegerLiteral literal = integerOf(in_.next());
        return {static_cast<std::int64_t>(literal.value), literal.isUnsigned};
    }

    Cursor in_;
};

} // namespace

std::int64_t evaluateCondition(std::span<const Token> tokens) {
    return Evaluator(tokens).whole();
}

} // namespace lockstep::race
