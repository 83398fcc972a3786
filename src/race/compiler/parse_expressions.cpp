#include <array>
#include <utility>

#include "base/suggest.h"
#include "race/compiler/operators.h"
#include "race/compiler/parser.h"
#include "race/program/address.h"

namespace lockstep::race {
namespace {

// For names from user space, and for the kernel's that scenarios do without.
std::string_view adviceFor(std::string_view name) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 18> kAdvice{
        {{"malloc", "Use kmalloc(size, GFP_KERNEL)."},
         {"calloc", "Use kzalloc(size, GFP_KERNEL)."},
         {"kcalloc", "Use kzalloc(count * size, GFP_KERNEL)."},
         {"free", "Use kfree()."},
         {"printf", "A scenario prints nothing. State what must be true with assert()."},
         {"printk", "A scenario prints nothing. State what must be true with assert()."},
         {"pr_", "A scenario prints nothing. State what must be true with assert()."},
         {"pthread_mutex", "Use DEFINE_MUTEX(name), mutex_lock() and mutex_unlock()."},
         {"pthread_", "Write a thread as THREAD(name) { ... }."},
         {"WARN_", "Use BUG_ON()."},
         {"sleep", "There is no time here: a thread may wait any length before any step."},
         {"msleep", "There is no time here: a thread may wait any length before any step."},
         {"udelay", "There is no time here: a thread may wait any length before any step."},
         {"preempt_", "Each thread has a CPU of its own, so leave this out."},
         {"memset", "Assign each member or element."},
         {"memcpy", "Assign the struct, or each element."},
         {"typeof", "Write the type itself."},
         {"nullptr", "Write NULL."}}};
    for (const auto& [start, advice] : kAdvice) {
        if (name == start || (start.find('_') != std::string_view::npos && name.starts_with(start)))
            return advice;
    }
    return {};
}

} // namespace

// expression = assignment ("," assignment)*
Node Parser::expression() {
    Node left = assignment();
    while (in_.accept(",")) left = make_.sequence(left, assignment());
    return left;
}

// assignment = conditional (("=" | "+=" | ...) assignment)?
Node Parser::assignment() {
    Node left = conditional();
    const Token& sign = in_.peek();
    if (sign.kind != Token::Kind::Punctuator || !sign.text.ends_with('=')) return left;
    const Cursor::Deeper deeper(in_);
    in_.next();
    if (sign.is("=")) return make_.assign(left, assignment(), sign.at);
    const Infix* infix = findInfix(sign.text.substr(0, sign.text.size() - 1));
    return make_.modify(infix->op, left, assignment(), false, sign.at);
}

// conditional = binary ("?" expression ":" conditional)?
Node Parser::conditional() {
    Node test = binary(1);
    if (!in_.at("?")) return test;
    const Cursor::Deeper deeper(in_);
    const Position at = in_.next().at;
    Node yes = expression();
    in_.expect(":");
    return make_.choice(test, yes, conditional(), at);
}

// binary = unary (infix unary)*, by precedence
Node Parser::binary(int least) {
    Node left = unary();
    while (const Infix* infix = findInfix(in_.peek().text)) {
        if (infix->precedence < least) break;
        const Position at = in_.next().at;
        // assert(x && "why") is the one use of a string.
        if (infix->spelling == "&&" && in_.peek().kind == Token::Kind::String) {
            left = make_.logical(true, left, make_.number(1, make_.intType(), in_.next().at), at);
            continue;
        }
        Node right = binary(infix->precedence + 1);
        left = infix->isLogical() ? make_.logical(infix->op == Operator::And, left, right, at)
                                  : make_.binary(infix->op, left, right, at);
    }
    return left;
}

// unary = ("+" | "-" | "!" | "~" | "*" | "&" | "++" | "--" | "(" type ")") unary | sizeof | postfix
Node Parser::unary() {
    const Cursor::Deeper deeper(in_);
    const Token& first = in_.peek();
    if (in_.accept("+") || in_.accept("-") || in_.accept("!") || in_.accept("~"))
        return make_.unary(first.text[0], unary(), first.at);
    if (in_.accept("*")) return make_.pointee(unary(), first.at);
    if (in_.accept("&")) return make_.addressOf(unary(), first.at);
    if (in_.accept("++") || in_.accept("--")) {
        Node one = make_.number(1, make_.intType(), first.at);
        return make_.modify(first.is("++") ? Operator::Add : Operator::Subtract, unary(), one, false,
                            first.at);
    }
    if (first.is("sizeof") || first.is("_Alignof")) return sizeOf();
    if (!first.is("(") || !startsType(in_.peek(1))) return postfix(primary());
    in_.next();
    const Type* type = typeName();
    in_.expect(")");
    return in_.at("{") ? postfix(compoundLiteral(type, first.at)) : make_.cast(unary(), type, first.at);
}

// sizeof = ("sizeof" | "_Alignof") (unary | "(" type ")")
Node Parser::sizeOf() {
    const Token& word = in_.next();
    const Type* type = nullptr;
    ++make_.unevaluated;
    if (in_.at("(") && startsType(in_.peek(1))) {
        in_.next();
        type = typeName();
        in_.expect(")");
    } else {
        type = unary()->type;
    }
    --make_.unevaluated;
    requireComplete(*type, word.at);
    return make_.number(word.is("sizeof") ? type->size : type->align, make_.sizeType(), word.at);
}

// postfix = primary ("[" expression "]" | "(" arguments ")" | "." name | "->" name | "++" | "--")*
Node Parser::postfix(Node operand) {
    while (true) {
        const Token& sign = in_.peek();
        if (in_.accept("[")) {
            operand = make_.element(operand, expression(), sign.at);
            in_.expect("]");
        } else if (in_.accept("(")) {
            std::vector<Node> given;
            while (!in_.accept(")")) {
                if (!given.empty() && !in_.accept(",")) in_.expect(")");
                given.push_back(assignment());
            }
            operand = make_.call(operand, std::move(given), operand->at);
        } else if (in_.accept(".") || in_.accept("->")) {
            operand = member(operand, sign);
        } else if (in_.accept("++") || in_.accept("--")) {
            Node one = make_.number(1, make_.intType(), sign.at);
            operand =
                make_.modify(sign.is("++") ? Operator::Add : Operator::Subtract, operand, one, true, sign.at);
        } else {
            return operand;
        }
    }
}

Node Parser::member(Node operand, const Token& sign) {
    const Token& name = in_.name("a member's name");
    const bool isStruct = operand->type->is(Type::Kind::Struct);
    if (sign.is("->")) {
        if (isStruct) throw Mistake{sign.at, "This is a struct, not a pointer. Write a dot instead of ->."};
        operand = make_.pointee(operand, sign.at);
    } else if (isStruct && !operand->isPlace()) {
        operand = make_.fill({temporary(operand->type, sign.at), {{0, operand}}}, sign.at);
    }
    return make_.member(operand, name.text, name.at);
}

// primary = number | character | name | "(" expression ")"
Node Parser::primary() {
    const Token& token = in_.peek();
    if (in_.accept("(")) {
        if (in_.at("{"))
            throw Mistake{token.at, "A block cannot be an expression. Write a function instead."};
        Node inner = expression();
        in_.expect(")");
        return inner;
    }
    if (token.kind == Token::Kind::String)
        throw Mistake{token.at, "There are no strings. Use a number, an enum or a character such as 'a'."};
    if (token.kind != Token::Kind::Number && token.kind != Token::Kind::Character)
        return named(in_.name("a value"));
    const IntegerLiteral literal = integerOf(in_.next());
    const Scalar narrow = literal.isUnsigned ? Scalar::U32 : Scalar::I32;
    const Scalar wide = literal.isUnsigned ? Scalar::U64 : Scalar::I64;
    return make_.number(static_cast<std::int64_t>(literal.value),
                        program_.types.integer(literal.isLong ? wide : narrow), token.at, token.macro);
}

Node Parser::named(const Token& name) {
    const Symbol* symbol = scopes_.find(name.text);
    if (symbol == nullptr) {
        if (const KernelName* kernel = findKernelName(name.text)) return kernelExpression(*kernel, name.at);
        if (registers_ != nullptr) return undeclaredInThread(name);
        unknownName(name);
    }
    const auto index = static_cast<std::size_t>(symbol->number);
    switch (symbol->kind) {
        case Symbol::Kind::Local: return make_.local(symbol->variable, name.at);
        case Symbol::Kind::Enumerator: return make_.number(symbol->number, symbol->type, name.at, name.text);
        case Symbol::Kind::Typedef:
            throw Mistake{name.at, quote(name.text) + " is a type, where a value is needed."};
        case Symbol::Kind::Function:
            if (make_.unevaluated == 0 && !tree_.routines[index].firstUse)
                tree_.routines[index].firstUse = name.at;
            return make_.number(functionAddress(static_cast<int>(index)), symbol->type, name.at, name.text);
        case Symbol::Kind::Global: break;
    }
    Node whole = make_.global(static_cast<int>(index), symbol->type, name.at, name.text);
    if (!program_.globals[index].perCpu) return whole;
    if (cpu_ == nullptr)
        throw Mistake{name.at, "Each CPU has its own " + quote(name.text) +
                                   ". Use this_cpu_read(), this_cpu_write(), this_cpu_add() or per_cpu()."};
    return make_.element(whole, std::exchange(cpu_, nullptr), name.at);
}

std::int64_t Parser::constant(std::string_view what) {
    const Position at = in_.peek().at;
    Node value = make_.integer(conditional());
    if (!value->constant)
        throw Mistake{at, std::string(what) + " must be a constant. Use a number, a #define or an enum."};
    return *value->constant;
}

void Parser::unknownName(const Token& name) const {
    std::string advice(adviceFor(name.text));
    if (scopes_.findTag(name.text) != nullptr) advice = "Write " + quote(*scopes_.findTag(name.text)) + ".";
    if (findKernelName("struct " + std::string(name.text)) != nullptr)
        advice = "Write 'struct " + std::string(name.text) + "'.";
    if (!name.macro.empty()) advice = "It comes from the value of " + std::string(name.macro) + ".";
    if (!advice.empty()) throw Mistake{name.at, quote(name.text) + " is not declared. " + advice};

    std::vector<std::string_view> known = scopes_.names();
    std::ranges::sort(known); // so that a tie is broken the same way everywhere
    for (const NumericDefine& setting : program_.settings) known.emplace_back(setting.name);
    for (const KernelName& kernel : kernelNames()) known.emplace_back(kernel.name);
    known.insert(known.end(), keywords().begin(), keywords().end());
    advice = didYouMean(name.text, known);
    throw Mistake{name.at, quote(name.text) + " is not declared." +
                               (advice.empty() ? " Declare it above this line." : advice)};
}

} // namespace lockstep::race
