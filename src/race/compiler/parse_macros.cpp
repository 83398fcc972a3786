#include <utility>

#include "race/compiler/parser.h"

// The kernel names that have a syntax of their own.
namespace lockstep::race {

void Parser::separator(const KernelName& name, std::string_view spelling) {
    if (in_.accept(spelling)) return;
    if (spelling == ")" && !in_.at(",") && !in_.previous().is("(")) in_.expect(")");
    throw Mistake{in_.peek().at,
                  "Expected " + quote(spelling) + " here. The form is " + name.synopsis() + "."};
}

Node Parser::macro(const KernelName& name, Position at) {
    using Form = KernelName::Form;
    if (name.form == Form::Null)
        return make_.number(0, program_.types.pointerTo(program_.types.nothing()), at);
    if (name.form == Form::CpuCount) {
        if (countingThreads_)
            throw Mistake{at, "NR_CPUS follows from the threads. Give a number or a #define."};
        return make_.number(cpus_, make_.intType(), at);
    }
    separator(name, "(");
    Node result = nullptr;
    if (name.form == Form::Initialiser) {
        result = make_.number(constant("This value"), program_.types.special(name.special), at);
    } else if (name.form == Form::Check) {
        result = make_.primitive({.action = name.action, .callee = name.name, .a = make_.test(assignment())},
                                 program_.types.nothing(), at);
    } else if (name.form == Form::Hint) {
        result = make_.unary('+', make_.cast(make_.test(assignment()), program_.types.boolean(), at), at);
    } else if (name.form == Form::ThisCpu) {
        result = thisCpu(at);
    } else if (name.form == Form::ThisCpuCopy) {
        result = perCpu(thisCpu(at));
    } else if (name.form == Form::OtherCpuCopy) {
        Expression* cpu = make_.placeholder(at);
        result = perCpu(cpu);
        separator(name, ",");
        make_.settle(cpu, assignment());
    } else if (name.form >= Form::Allocate && name.form <= Form::FreeRcu) {
        result = memoryMacro(name, at);
    } else {
        result = layoutMacro(name, at);
    }
    separator(name, ")");
    return result;
}

Node Parser::memoryMacro(const KernelName& name, Position at) {
    const Type* nothing = program_.types.nothing();
    const Type* anyPointer = program_.types.pointerTo(nothing);
    const Type* head = program_.types.special(Special::RcuHead);
    Node first = make_.value(assignment());
    const auto call = [&](Node a, Node b, const Type* result) {
        return make_.primitive({.action = name.action, .callee = name.name, .a = a, .b = b}, result, at);
    };
    if (name.form == KernelName::Form::Free) return call(make_.convert(first, anyPointer), nullptr, nothing);
    separator(name, ",");
    if (name.form == KernelName::Form::Allocate)
        return call(make_.convert(first, make_.sizeType()), make_.integer(assignment()), anyPointer);

    program_.usesCallbacks = true;
    if (name.form == KernelName::Form::CallRcu) {
        const Type* headPointer = program_.types.pointerTo(head);
        Node function = make_.value(assignment());
        const Type callback{.kind = Type::Kind::Function, .target = nothing, .parameters = {headPointer}};
        if (!function->type->is(Type::Kind::Pointer) || !sameType(*function->type->target, callback))
            throw Mistake{function->at, "A callback has the form: void name(struct rcu_head *head)."};
        return call(make_.convert(first, headPointer), function, nothing);
    }
    if (!first->type->pointsTo(Type::Kind::Struct))
        throw Mistake{first->at, "kfree_rcu needs a pointer to a struct."};
    Node member = memberPath(first->type->target);
    if (member->type != head) throw Mistake{member->at, "This member must be a 'struct rcu_head'."};
    return call(first, make_.number(*member->address, make_.sizeType(), at), nothing);
}

Node Parser::layoutMacro(const KernelName& name, Position at) {
    if (name.form == KernelName::Form::ArraySize) {
        const Type* type = assignment()->type;
        if (!type->is(Type::Kind::Array) || !type->complete)
            throw Mistake{at, "ARRAY_SIZE needs an array with a size."};
        return make_.number(type->count, make_.sizeType(), at);
    }
    if (name.form == KernelName::Form::EachCpuLoop)
        throw Mistake{at, quote(name.name) + " begins a loop, and cannot be part of an expression."};
    Node pointer = name.form == KernelName::Form::OffsetOf ? nullptr : assignment();
    if (pointer != nullptr) separator(name, ",");
    const Type* type = typeName();
    separator(name, ",");
    Node member = memberPath(type);
    Node bytes = make_.number(*member->address, make_.sizeType(), at);
    if (pointer == nullptr) return bytes;
    return make_.offset(make_.convert(pointer, program_.types.pointerTo(member->type)), bytes, -1,
                        program_.types.pointerTo(type), at);
}

// An argument that names a per-CPU variable, as in "hits" or "&stats.hits".
Node Parser::perCpu(Node cpu) {
    const Position at = in_.peek().at;
    Node outer = std::exchange(cpu_, cpu);
    Node place = assignment();
    if (std::exchange(cpu_, outer) != nullptr)
        throw Mistake{at, "This needs a variable from DEFINE_PER_CPU."};
    return place;
}

Node Parser::thisCpu(Position at) {
    return make_.primitive({{Op::Cpu}, "smp_processor_id"}, make_.intType(), at);
}

// name ("." name | "[" constant "]")*, as a place in a struct at address 0.
Node Parser::memberPath(const Type* type) {
    const Position at = in_.peek().at;
    if (!type->is(Type::Kind::Struct))
        throw Mistake{at, quote(*type) + " is not a struct, so it has no members."};
    Node base = make_.pointee(make_.number(0, program_.types.pointerTo(type), at), at);
    Node place = postfix(make_.member(base, in_.name("a member's name").text, at));
    if (!place->address) throw Mistake{at, "This must name a member, with constant indices if it has any."};
    return place;
}

} // namespace lockstep::race
