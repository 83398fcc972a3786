#include <charconv>

#include "race/compiler/parser.h"
#include "race/program/address.h"

// A litmus test's initial state and threads. Their statements are a scenario's, but with one type of value.
namespace lockstep::race {
namespace {

// 3 for "P3" with the prefix "P"; -1 for anything else.
int numberAfter(std::string_view prefix, std::string_view text) {
    if (!text.starts_with(prefix)) return -1;
    int number = -1;
    const auto [end, error] = std::from_chars(text.begin() + prefix.size(), text.end(), number);
    return error == std::errc() && end == text.end() ? number : -1;
}

} // namespace

// litmus = "{" (initial-value ";")* "}" (thread | declaration)* claims
void Parser::parseLitmus() {
    make_.word = program_.types.integer(Scalar::I64);
    beginFile();
    in_.expect("{");
    while (!in_.accept("}")) {
        if (!in_.at(";")) initialValue();
        if (!in_.at("}")) in_.expect(";");
    }
    while (true) {
        if (in_.at("void") && numberAfter("P", in_.peek(1).text) >= 0) in_.next();
        if (numberAfter("P", in_.peek().text) >= 0) {
            litmusThread();
        } else if (startsType(in_.peek())) {
            declaration();
        } else if (!in_.accept(";")) {
            break;
        }
    }
    if (program_.threads.empty()) in_.wanted("the first thread, P0(int *x) { ... },");
    for (const InitialRegister& initial : initialRegisters_) requireThread(initial.place);
    claims();
    finishFile();
}

// Types say nothing here, so any will do. Gives whether it was a lock's.
bool Parser::skipType() {
    bool isLock = false;
    const auto isWord = [](const Token& token) { return token.kind == Token::Kind::Name || token.is("*"); };
    while (in_.at("*") || (isWord(in_.peek()) && (isWord(in_.peek(1)) || in_.peek(2).is(":")) &&
                           !in_.peek(1).is(";") && !in_.peek(1).is("=")))
        isLock = in_.next().is("spinlock_t") || isLock;
    return isLock;
}

// location = name | "[" name "]" | (number | "P" number) ":" name
Parser::Location Parser::location() {
    if (in_.peek(1).is(":")) {
        const Token& owner = in_.next();
        const int thread = std::max(numberAfter("", owner.text), numberAfter("P", owner.text));
        if (thread < 0)
            throw Mistake{owner.at, "A register is written after its thread's number, as in 0:r1."};
        in_.next();
        return {thread, in_.name("a register's name")};
    }
    const bool bracketed = in_.accept("[");
    const Token& name = in_.name("a variable, or a register such as 0:r1,");
    if (bracketed) in_.expect("]");
    if (in_.at("[")) throw Mistake{in_.peek().at, "A litmus test has no arrays. Give each element a name."};
    return {-1, name};
}

void Parser::requireThread(const Location& place) const {
    if (place.thread >= std::ssize(program_.threads))
        throw Mistake{place.name.at, "There is no thread P" + std::to_string(place.thread) + "."};
}

// A variable exists from its first mention.
int Parser::sharedVariable(const Token& name, bool isLock) {
    const auto [entry, fresh] = sharedVariables_.try_emplace(name.text, 0);
    if (fresh) entry->second = addGlobal(name, make_.word, false);
    if (isLock) {
        Type lock = *program_.types.special(Special::Spinlock);
        lock.members.clear();
        lock.scalar = make_.word->scalar;
        lock.append("locked", make_.word);
        program_.globals[static_cast<std::size_t>(entry->second)].type = program_.types.add(std::move(lock));
    }
    return entry->second;
}

// value = "-"? number | "&"? name | "NULL" | "ATOMIC_INIT" "(" value ")"
std::int64_t Parser::litmusValue() {
    const Cursor::Deeper deeper(in_);
    if (const KernelName* name = kernelName(in_.peek());
        name != nullptr && name->form == KernelName::Form::Initialiser) {
        in_.next();
        in_.expect("(");
        const std::int64_t value = litmusValue();
        in_.expect(")");
        return value;
    }
    if (in_.accept("NULL") || in_.accept("false")) return 0;
    if (in_.accept("true")) return 1;
    if (in_.accept("&") || in_.atName()) return addressOf(sharedVariable(in_.name("a variable")));
    const bool negative = in_.accept("-");
    if (in_.peek().kind != Token::Kind::Number) in_.wanted("a number or a variable's name");
    const std::uint64_t value = integerOf(in_.next()).value;
    return static_cast<std::int64_t>(negative ? 0 - value : value);
}

// initial-value = type? location ("=" value)?
void Parser::initialValue() {
    const bool isLock = skipType();
    const Location place = location();
    const int object = place.thread < 0 ? sharedVariable(place.name, isLock) : -1;
    const bool given = in_.accept("=");
    Node value = make_.number(given ? litmusValue() : 0, make_.word, place.name.at);
    if (object < 0) {
        initialRegisters_.push_back({place, value});
    } else if (given) {
        initialiseGlobal(object, 0, {{0, value}});
    }
}

// thread = "P" number "(" (type name ("," ...)*)? ")" "{" items "}"
void Parser::litmusThread() {
    const Token& name = in_.next();
    const auto thread = static_cast<int>(program_.threads.size());
    if (numberAfter("P", name.text) != thread)
        throw Mistake{name.at,
                      "The threads are numbered in order, so this one is P" + std::to_string(thread) + "."};
    const int function = addRoutine(name.text, tree_.routines.front().type, name.at);
    addThreads(name, std::nullopt, function);

    scopes_.open();
    in_.expect("(");
    if (in_.at("void") && in_.peek(1).is(")")) in_.next();
    for (bool first = true; !in_.accept(")"); first = false) {
        if (!first && !in_.accept(",")) in_.expect(")");
        const bool isLock = skipType();
        const Token& parameter = in_.name("a variable's name");
        declare(parameter, {.kind = Symbol::Kind::Enumerator,
                            .type = make_.word,
                            .number = addressOf(sharedVariable(parameter, isLock))});
    }
    routine_ = &tree_.routines[static_cast<std::size_t>(function)];
    registers_ = &scopes_.innermost();
    for (const auto& [place, value] : initialRegisters_) {
        if (place.thread == thread)
            evaluate(make_.assign(make_.local(threadRegister(place.name), name.at), value, name.at));
    }
    routineBody(function, {});
    scopes_.close();
    registers_ = nullptr;
}

// A register belongs to the whole thread, wherever and however often it is declared.
Variable* Parser::threadRegister(const Token& name) {
    const auto [entry, fresh] = registers_->names.try_emplace(name.text);
    if (fresh) {
        Variable* variable = temporary(make_.word, name.at);
        variable->name = name.text;
        emit(statement::InScope{variable, true});
        entry->second = {
            .kind = Symbol::Kind::Local, .type = make_.word, .at = name.at, .variable = variable};
    }
    if (entry->second.variable == nullptr)
        throw Mistake{name.at,
                      quote(name.text) + " is a parameter of this thread. Give the register another name."};
    return entry->second.variable;
}

void Parser::declareRegister(const Declarator& declared) {
    if (!declared.type->isScalar())
        throw Mistake{declared.name.at, "A litmus test has no arrays or structs. Give each value a name."};
    Node place = make_.local(threadRegister(declared.name), declared.name.at);
    if (in_.accept("=")) evaluate(make_.assign(place, assignment(), declared.name.at));
}

// A register needs no declaration, but what is only read and looks like no register is likelier a slip.
Node Parser::undeclaredInThread(const Token& name) {
    if (in_.at("{") && name.text.starts_with("__"))
        throw Mistake{name.at,
                      "herd7's own primitives cannot be used. Write the kernel's, such as READ_ONCE()."};
    if (in_.at("(")) {
        if (name.text.find("srcu") != std::string_view::npos)
            throw Mistake{name.at,
                          "This test uses SRCU, which is not modelled. Ordinary RCU is: "
                          "rcu_read_lock(), rcu_read_unlock() and synchronize_rcu()."};
        if (name.text.ends_with("_explicit") || name.is("atomic_thread_fence"))
            throw Mistake{name.at,
                          "This test uses C11's atomics. Only the kernel's are modelled, such as "
                          "READ_ONCE(), smp_store_release() and smp_mb()."};
        unknownName(name);
    }
    if (in_.at("=") || numberAfter("r", name.text) >= 0) return make_.local(threadRegister(name), name.at);
    throw Mistake{name.at, quote(name.text) + " is no register and no parameter of " +
                               std::string(routine_->name) + ". To use the shared variable, add 'int *" +
                               std::string(name.text) + "' to the parameters."};
}

} // namespace lockstep::race
