#include "race/program/types.h"

#include <algorithm>
#include <array>

namespace lockstep::race {
namespace {

using Kind = Type::Kind;

int roundUp(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

void collectLeaves(const Type& type, int offset, std::vector<Leaf>& leaves) {
    if (type.isScalar()) return leaves.push_back({offset, &type});
    if (type.scalars == 0) return;
    for (int index = 0; index < type.count; ++index)
        collectLeaves(*type.target, offset + index * type.target->size, leaves);
    for (const Type::Member& member : type.members)
        collectLeaves(*member.type, offset + member.offset, leaves);
}

} // namespace

void Type::append(std::string memberName, const Type* type) {
    const int end = members.empty() ? 0 : members.back().offset + members.back().type->size;
    const int offset = roundUp(end, type->align);
    scalars = (members.empty() ? 0 : scalars) + type->scalars;
    members.push_back({std::move(memberName), type, offset});
    align = std::max(align, type->align);
    depth = std::max(depth, type->depth + 1);
    size = roundUp(offset + type->size, align);
}

bool sameType(const Type& left, const Type& right) {
    if (&left == &right) return true;
    if (left.kind != right.kind || left.is(Kind::Struct)) return false;
    if (left.target == nullptr) return left.scalar == right.scalar;
    if (left.count != right.count && left.count != 0 && right.count != 0) return false;
    // Parameters are compared only as far as a call depends on them, which keeps this from branching.
    const auto alike = [](const Type* a, const Type* b) {
        return a->kind == b->kind && a->scalar == b->scalar && (a == b || !a->is(Kind::Struct));
    };
    return std::ranges::equal(left.parameters, right.parameters, alike) &&
           sameType(*left.target, *right.target);
}

std::string spell(const Type& type) {
    if (type.is(Kind::Function)) return "function";
    if (type.is(Kind::Array))
        return spell(*type.target) + "[" + (type.count > 0 ? std::to_string(type.count) : "") + "]";
    if (!type.is(Kind::Pointer)) return type.name;
    return spell(*type.target) + (type.target->is(Kind::Pointer) ? "*" : " *");
}

std::vector<Leaf> leavesOf(const Type& type) {
    std::vector<Leaf> leaves;
    collectLeaves(type, 0, leaves);
    return leaves;
}

Types::Types() {
    for (const char* name : {"char", "unsigned char", "short", "unsigned short", "int", "unsigned int",
                             "long", "unsigned long"}) {
        const auto scalar = static_cast<Scalar>(all_.size());
        add({.kind = Kind::Integer,
             .scalar = scalar,
             .size = sizeOf(scalar),
             .align = sizeOf(scalar),
             .name = name});
    }
    add({.kind = Kind::Bool, .scalar = Scalar::U8, .size = 1, .name = "bool"});
    add({.kind = Kind::Void, .complete = false, .scalars = 0, .name = "void"});

    static constexpr std::array<std::pair<const char*, const char*>, 9> kSpecials{
        {{"atomic_t", "counter"},
         {"atomic_long_t", "counter"},
         {"refcount_t", "refs"},
         {"spinlock_t", "locked"},
         {"struct mutex", "locked"},
         {"rwlock_t", "holders"},
         {"struct semaphore", "count"},
         {"struct completion", "done"},
         {"struct rcu_head", "next"}}};
    for (const auto& [name, member] : kSpecials) {
        const auto which = static_cast<Special>(all_.size() - kVoid);
        const bool wide = which == Special::AtomicLong || which == Special::RcuHead;
        Type* type = add({.kind = Kind::Struct,
                          .scalar = wide ? Scalar::I64 : Scalar::I32,
                          .special = which,
                          .name = name});
        type->append(member, integer(type->scalar));
        if (which == Special::RcuHead) type->append("func", integer(Scalar::I64));
    }
}

const Type* Types::pointerTo(const Type* target) {
    return add({.kind = Kind::Pointer, .size = 8, .align = 8, .depth = target->depth + 1, .target = target});
}

const Type* Types::arrayOf(const Type* element, int count) {
    return add({.kind = Kind::Array,
                .complete = count > 0,
                .size = element->size * count,
                .align = element->align,
                .depth = element->depth + 1,
                .scalars = element->scalars * count,
                .count = count,
                .target = element});
}

void Types::rename(const Type* type, std::string_view name) {
    std::find_if(all_.rbegin(), all_.rend(), [type](const Type& own) { return &own == type; })->name = name;
}

const Type* Types::special(Special which) {
    return &all_[kVoid + static_cast<std::size_t>(which)];
}

} // namespace lockstep::race
