#include <utility>

#include "race/compiler/parser.h"

namespace lockstep::race {

using statement::Jump;
using statement::Label;

// items = (declaration | statement)* "}"
void Parser::blockItems(const Token& brace) {
    while (!in_.accept("}")) {
        const KernelName* name = kernelName(in_.peek());
        if (in_.atEnd() || (name != nullptr && name->form == KernelName::Form::Block))
            throw Mistake{brace.at, "This { is never closed. Add a } at the end of its block."};
        if (label()) continue;
        if (startsType(in_.peek())) {
            declaration();
        } else {
            statement();
        }
    }
}

void Parser::closeScope() {
    for (const Variable* variable : scopes_.innermost().variables) emit(statement::InScope{variable, false});
    scopes_.close();
}

void Parser::evaluate(Node expression) {
    emit(statement::Evaluate{make_.cast(expression, program_.types.nothing(), expression->at)});
}

void Parser::statement() {
    const Cursor::Deeper deeper(in_);
    while (label()) {
    }
    const Token& first = in_.peek();
    if (in_.accept(";")) return;
    if (in_.accept("{")) {
        scopes_.open();
        blockItems(first);
        return closeScope();
    }
    if (first.is("if")) return ifStatement();
    if (first.is("while")) return whileStatement();
    if (first.is("do")) return doStatement();
    if (first.is("for")) return forStatement();
    if (first.is("switch")) return switchStatement();
    if (first.is("return")) return returnStatement();
    if (first.is("goto") || first.is("break") || first.is("continue")) return jumpStatement();
    if (first.is("else"))
        throw Mistake{first.at, "This else has no if. Put braces round the statements above it."};
    if (const KernelName* name = kernelName(first);
        name != nullptr && name->form == KernelName::Form::EachCpuLoop)
        return eachCpuStatement();
    if (startsType(first))
        throw Mistake{first.at, "A declaration cannot stand alone here. Put braces round it."};
    evaluate(expression());
    in_.expect(";");
}

// label = name ":" | "case" constant ":" | "default" ":"
bool Parser::label() {
    if (in_.at("case") || in_.at("default")) {
        caseLabel();
        return true;
    }
    if (!in_.atName() || !in_.peek(1).is(":")) return false;
    const Token& name = in_.next();
    in_.next();
    NamedLabel& named = namedLabel(name);
    if (std::exchange(named.placed, true))
        throw Mistake{name.at, "There is a label " + quote(name.text) + " already."};
    emit(Label{named.label});
    return true;
}

Parser::NamedLabel& Parser::namedLabel(const Token& name) {
    if (!labels_.contains(name.text)) labels_.emplace(name.text, NamedLabel{newLabel(), name.at});
    return labels_.at(name.text);
}

void Parser::caseLabel() {
    const Token& word = in_.next();
    if (switch_ == nullptr) throw Mistake{word.at, quote(word.text) + " belongs inside a switch."};
    const int here = newLabel();
    const bool fresh =
        word.is("default")
            ? std::exchange(switch_->otherwise, here) < 0
            : switch_->cases.emplace(wrap(switch_->type->scalar, constant("A case")), here).second;
    if (!fresh) throw Mistake{word.at, "The switch has this case already."};
    in_.expect(":");
    emit(Label{here});
}

Node Parser::bracketedTest() {
    in_.expect("(");
    Node test = make_.test(expression());
    in_.expect(")");
    return test;
}

// "if" "(" expression ")" statement ("else" statement)?
void Parser::ifStatement() {
    const int end = newLabel();
    // A loop, so that a chain of else-ifs does not count as nesting.
    while (in_.at("if")) {
        const Position at = in_.next().at;
        const int otherwise = newLabel();
        emit(Jump{otherwise, at, bracketedTest(), false});
        statement();
        const bool more = in_.accept("else");
        if (more) emit(Jump{end, at});
        emit(Label{otherwise});
        if (!more) break;
        if (in_.at("if")) continue;
        statement();
        break;
    }
    emit(Label{end});
}

void Parser::loopBody(int breakTo, int continueTo) {
    std::swap(breakTo, breakTo_);
    std::swap(continueTo, continueTo_);
    statement();
    emit(Label{continueTo_});
    breakTo_ = breakTo;
    continueTo_ = continueTo;
}

// Either expression may be missing.
void Parser::loop(Node condition, Node step, Position at) {
    const int top = newLabel();
    const int end = newLabel();
    emit(Label{top});
    if (condition != nullptr) emit(Jump{end, at, condition, false});
    loopBody(end, newLabel());
    if (step != nullptr) evaluate(step);
    emit(Jump{top, at});
    emit(Label{end});
}

// "while" "(" expression ")" statement
void Parser::whileStatement() {
    const Position at = in_.next().at;
    loop(bracketedTest(), nullptr, at);
}

// "do" statement "while" "(" expression ")" ";"
void Parser::doStatement() {
    in_.next();
    const int top = newLabel();
    const int end = newLabel();
    emit(Label{top});
    loopBody(end, newLabel());
    const Position at = in_.expect("while").at;
    emit(Jump{top, at, bracketedTest(), true});
    emit(Label{end});
    in_.expect(";");
}

// "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
void Parser::forStatement() {
    const Position at = in_.next().at;
    in_.expect("(");
    scopes_.open();
    if (startsType(in_.peek())) {
        declaration();
    } else {
        if (!in_.at(";")) evaluate(expression());
        in_.expect(";");
    }
    Node condition = in_.at(";") ? nullptr : make_.test(expression());
    in_.expect(";");
    Node step = in_.at(")") ? nullptr : expression();
    in_.expect(")");
    loop(condition, step, at);
    closeScope();
}

// "for_each_possible_cpu" "(" name ")" statement
void Parser::eachCpuStatement() {
    const Position at = in_.next().at;
    in_.expect("(");
    Node cpu = named(in_.name("a variable"));
    in_.expect(")");
    const auto number = [&](int value) { return make_.number(value, make_.intType(), at); };
    evaluate(make_.assign(cpu, number(0), at));
    loop(make_.binary(Operator::Less, cpu, number(cpus_), at),
         make_.modify(Operator::Add, cpu, number(1), false, at), at);
}

// "switch" "(" expression ")" statement
void Parser::switchStatement() {
    const Position at = in_.next().at;
    Node subject = make_.unary('+', bracketedTest(), at);
    Node held = make_.local(temporary(subject->type, at), at);
    evaluate(make_.assign(held, subject, at));
    const auto start = std::ssize(routine_->body);

    Switch cases{subject->type};
    const int end = newLabel();
    Switch* outer = std::exchange(switch_, &cases);
    const int outerBreak = std::exchange(breakTo_, end);
    statement();
    switch_ = outer;
    breakTo_ = outerBreak;
    emit(Label{end});

    std::vector<Statement> dispatch;
    dispatch.reserve(cases.cases.size() + 1);
    for (const auto& [value, target] : cases.cases)
        dispatch.emplace_back(
            Jump{target, at, make_.binary(Operator::Equal, held, make_.number(value, held->type, at), at)});
    dispatch.emplace_back(Jump{cases.otherwise < 0 ? end : cases.otherwise, at});
    routine_->body.insert(routine_->body.begin() + start, dispatch.begin(), dispatch.end());
}

// ("goto" name | "break" | "continue") ";"
void Parser::jumpStatement() {
    const Token& word = in_.next();
    int target = word.is("break") ? breakTo_ : continueTo_;
    if (word.is("goto")) target = namedLabel(in_.name("a label")).label;
    if (target < 0)
        throw Mistake{word.at, quote(word.text) + " belongs inside a loop. To leave a thread, use return."};
    emit(Jump{target, word.at});
    in_.expect(";");
}

// "return" expression? ";"
void Parser::returnStatement() {
    const Position at = in_.next().at;
    const Type* type = routine_->type->target;
    Node value = in_.at(";") ? nullptr : expression();
    if (!type->is(Type::Kind::Void)) {
        if (value == nullptr) throw Mistake{at, quote(routine_->name) + " must return a value."};
        value = make_.convert(value, type);
    } else if (value != nullptr && !value->type->is(Type::Kind::Void)) {
        throw Mistake{at, quote(routine_->name) + " returns nothing. Write just 'return;'."};
    }
    emit(statement::Return{value, at});
    in_.expect(";");
}

} // namespace lockstep::race
