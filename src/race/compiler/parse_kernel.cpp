#include <bit>

#include "race/compiler/parser.h"

// Calls of the kernel names that the table describes by their parameters and their action.
namespace lockstep::race {
namespace {

using Form = KernelName::Form;

// What is read from or written to a place: for the kernel's own structs, the integer inside.
const Type* contentOf(const Type* type) {
    return type->special == Special::None ? type : type->members.front().type;
}

const Type* resultOf(Action action, const Type* content, const Types& types) {
    if (action.masking == Masking::Save) return types.integer(Scalar::U64);
    if (action.op == Op::Load || action.op == Op::TryLock || action.op == Op::TryDown) return content;
    if (action.op == Op::TestBit) return types.boolean();
    if (action.yield == Yield::Nothing) return types.nothing();
    const bool givesValue =
        action.yield == Yield::Old || action.yield == Yield::New || action.yield == Yield::OldLessOne;
    return givesValue ? content : types.boolean();
}

} // namespace

Node Parser::kernelExpression(const KernelName& name, Position at) {
    const Type* nothing = program_.types.nothing();
    const auto alone = [&](Action action) { return make_.primitive({action, name.name}, nothing, at); };
    if (name.form == Form::Constant)
        return make_.number(name.operands[0], program_.types.integer(name.scalar), at);
    if (name.form > Form::EachCpuLoop)
        throw Mistake{at, quote(name.name) + " cannot stand here, where a value is needed."};
    if (name.form > Form::Nothing) return macro(name, at);

    const Arguments taken = arguments(name, at);
    Node result = nullptr;
    switch (name.form) {
        case Form::StoreThenFence: result = make_.sequence(step(name, taken, at), alone(kFullFence)); break;
        case Form::Synchronize:
            result = make_.sequence(alone(name.action), alone({Op::AwaitGrace, name.action.ordering}));
            break;
        case Form::DecAndLock: result = decAndLock(name, taken, at); break;
        case Form::TryExchange: result = tryExchange(name, taken, at); break;
        case Form::Nothing:
            result = taken.place == nullptr ? make_.number(0, make_.intType(), at)
                                            : make_.addressOf(taken.place, at);
            result = make_.cast(result, nothing, at);
            break;
        default: result = step(name, taken, at);
    }
    return taken.before == nullptr ? result : make_.sequence(taken.before, result);
}

Parser::Arguments Parser::arguments(const KernelName& name, Position at) {
    Arguments taken;
    const std::vector<KernelParameter>& parameters = name.parameters;
    separator(name, "(");
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (index > 0 || in_.at(")")) separator(name, ",");
        argument(name, parameters[index], taken);
    }
    separator(name, ")");
    if (name.action.onBit) selectBit(taken);
    for (const std::int64_t operand : name.operands)
        taken.values.push_back(make_.number(operand, make_.intType(), at));
    return taken;
}

void Parser::argument(const KernelName& name, const KernelParameter& parameter, Arguments& taken) {
    using enum KernelParameter::Kind;
    Node given = parameter.kind == PerCpuVariable ? perCpu(thisCpu(in_.peek().at)) : assignment();
    if (parameter.kind == Expected) {
        taken.second = make_.privatePointee(given, given->at);
    } else if (parameter.kind == ScalarPointer || parameter.kind == StructPointer ||
               parameter.kind == BitmapPointer) {
        (taken.place == nullptr ? taken.place : taken.second) = pointerArgument(name, parameter, given);
    } else if (parameter.kind == Variable || parameter.kind == PerCpuVariable) {
        if (!given->isPlace())
            throw Mistake{given->at,
                          quote(name.name) + " takes the variable itself, not its address or a value."};
        if (given->type->is(Type::Kind::Array))
            throw Mistake{given->at, "This is a whole array. Name one element."};
        taken.place = name.action.op == Op::CpuAdd ? make_.integer(given) : make_.test(given);
    } else if (parameter.kind == SavedFlags) {
        if (!given->isPlace()) throw Mistake{given->at, "The flags are a variable, written without &."};
        taken.second = given;
    } else {
        // A value that is written before the place is evaluated before it.
        taken.values.push_back(taken.place == nullptr ? once(make_.value(given), taken.before) : given);
    }
}

Node Parser::pointerArgument(const KernelName& name, const KernelParameter& parameter, Node pointer) {
    if (make_.word != nullptr) return make_.pointee(pointer, pointer->at);
    const bool toStruct = parameter.kind == KernelParameter::Kind::StructPointer;
    const std::string_view wanted = toStruct ? nameOf(parameter.target) : "unsigned long";
    const auto fits = [&](const Type& type) {
        if (toStruct) return type.special == parameter.target;
        return parameter.kind == KernelParameter::Kind::ScalarPointer ? type.isScalar()
                                                                      : type.is(Type::Kind::Integer);
    };
    if (pointer->type->is(Type::Kind::Array)) pointer = make_.value(pointer);
    if (pointer->type->is(Type::Kind::Pointer) && fits(*pointer->type->target))
        return make_.pointee(pointer, pointer->at);
    const std::string needs = parameter.kind == KernelParameter::Kind::ScalarPointer
                                  ? "the address of an integer or a pointer"
                                  : quote(std::string(wanted) + " *");
    throw Mistake{pointer->at, quote(name.name) + " needs " + needs + ", not " + quote(*pointer->type) + "." +
                                   (fits(*pointer->type) ? " Put & before it." : "")};
}

// Turns a bit's number into its word and its mask.
void Parser::selectBit(Arguments& taken) {
    Node bit = make_.integer(taken.values[0]);
    const Position at = bit->at;
    const Type* word = taken.place->type;
    const int width = 8 * word->size;
    if (bit->constant && *bit->constant >= 0 && *bit->constant < width) {
        taken.bit = bit->name;
        if (!bit->name.empty()) program_.bitNames[taken.place->name].emplace(*bit->constant, bit->name);
    } else {
        Node shift = make_.number(std::countr_zero(static_cast<unsigned>(width)), make_.intType(), at);
        taken.place = make_.element(make_.addressOf(taken.place, at),
                                    make_.binary(Operator::ShiftRight, bit, shift, at), at);
    }
    Node within = make_.binary(Operator::And, bit, make_.number(width - 1, make_.intType(), at), at);
    taken.values[0] = make_.binary(Operator::ShiftLeft, make_.number(1, make_.sizeType(), at), within, at);
}

// Evaluates the value as part of `before`, and gives what can then be used any number of times.
Node Parser::once(Node value, Node& before) {
    if (value->constant) return value;
    Node held = make_.local(temporary(value->type, value->at), value->at);
    Node saving = make_.assign(held, value, value->at);
    before = before == nullptr ? saving : make_.sequence(before, saving);
    return held;
}

Node Parser::step(const KernelName& name, const Arguments& taken, Position at) {
    const Type* content = taken.place == nullptr ? make_.sizeType() : contentOf(taken.place->type);
    const auto operand = [&](std::size_t index) {
        return index < taken.values.size() ? make_.convert(taken.values[index], content) : nullptr;
    };
    Node made = make_.primitive({.action = name.action,
                                 .callee = name.name,
                                 .place = taken.place,
                                 .b = operand(0),
                                 .c = operand(1),
                                 .bit = taken.bit},
                                resultOf(name.action, content, program_.types), at);
    if (name.action.masking != Masking::Save) return made;
    return make_.cast(make_.assign(taken.second, made, at), program_.types.nothing(), at);
}

// Lowers the count if it is not 1. Otherwise locks, lowers it, and unlocks again unless that made 0.
Node Parser::decAndLock(const KernelName& name, const Arguments& taken, Position at) {
    Node before = nullptr;
    Node count = make_.pointee(once(make_.addressOf(taken.place, at), before), at);
    Node lock = make_.pointee(once(make_.addressOf(taken.second, at), before), at);
    const auto number = [&](int value) { return make_.number(value, make_.intType(), at); };
    const auto change = [&](Change how, Yield yield, Node b, Node c) {
        Action action = name.action;
        action.change = how;
        action.yield = yield;
        if (yield != name.action.yield) action.fence = FenceKind::None;
        return make_.primitive({.action = action, .callee = name.name, .place = count, .b = b, .c = c},
                               make_.intType(), at);
    };
    const auto locking = [&](Op op) {
        return make_.primitive({lockAction(op, name.action.lock), name.name, lock}, program_.types.nothing(),
                               at);
    };
    Node last = make_.choice(change(Change::Subtract, Yield::NewIsZero, number(1), nullptr), number(1),
                             make_.sequence(locking(Op::Unlock), number(0)), at);
    Node result = make_.choice(change(Change::AddUnless, Yield::Changed, number(-1), number(1)), number(0),
                               make_.sequence(locking(Op::Lock), last), at);
    return before == nullptr ? result : make_.sequence(before, result);
}

// cmpxchg from *expected; if that finds something else, *expected gets it.
Node Parser::tryExchange(const KernelName& name, const Arguments& taken, Position at) {
    const Type* content = contentOf(taken.place->type);
    Node before = nullptr;
    Node place = make_.pointee(once(make_.addressOf(taken.place, at), before), at);
    Node expectedPlace = taken.second;
    if (expectedPlace->as<node::Local>() == nullptr)
        expectedPlace = make_.pointee(once(make_.addressOf(expectedPlace, at), before), at);
    Node value = once(make_.convert(taken.values[0], content), before);
    Node expected = once(make_.convert(expectedPlace, content), before);
    Node found = once(step(name, {.place = place, .values = {expected, value}}, at), before);
    Node failure =
        make_.sequence(make_.assign(expectedPlace, found, at), make_.number(0, make_.intType(), at));
    return make_.sequence(before, make_.choice(make_.binary(Operator::Equal, found, expected, at),
                                               make_.number(1, make_.intType(), at), failure, at));
}

} // namespace lockstep::race
