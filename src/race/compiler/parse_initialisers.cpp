#include "base/suggest.h"
#include "race/compiler/parser.h"

namespace lockstep::race {
namespace {

int lengthOf(const Type& type) {
    if (type.is(Type::Kind::Struct)) return static_cast<int>(type.members.size());
    return type.complete ? type.count : limits::kGlobalBytes / type.target->size;
}

Leaf partOf(const Type& type, int index) {
    if (type.is(Type::Kind::Array)) return {index * type.target->size, type.target};
    const Type::Member& member = type.members[static_cast<std::size_t>(index)];
    return {member.offset, member.type};
}

} // namespace

// An array without a size gets it from here.
Parser::Parts Parser::initialiser(const Type*& type) {
    const Position at = in_.peek().at;
    Parts parts;
    Node pending = nullptr;
    if (!type->is(Type::Kind::Array)) requireComplete(*type, at);
    if (type->is(Type::Kind::Array) && !type->complete) {
        in_.expect("{");
        type = arrayType(type->target, initialiseList(type, 0, parts, pending, true), at);
    } else if (in_.at("{")) {
        initialise(type, 0, parts, pending);
    } else if (type->is(Type::Kind::Array)) {
        assignment();
        throw Mistake{at, "An array's initial values go in braces: { 1, 2 }."};
    } else {
        parts.push_back({0, make_.convert(assignment(), type)});
    }
    return parts;
}

// initialiser = assignment | "{" list "}"
// `pending` is a value that has been read, and belongs to the first scalar inside: C lets braces be left out.
void Parser::initialise(const Type* type, int offset, Parts& parts, Node& pending) {
    const Cursor::Deeper deeper(in_);
    requireComplete(*type, in_.peek().at);
    if (pending == nullptr && in_.accept("{")) {
        if (type->isAggregate()) {
            initialiseList(type, offset, parts, pending, true);
            return;
        }
        if (!in_.at("}")) initialise(type, offset, parts, pending);
        in_.accept(",");
        in_.expect("}");
        return;
    }
    if (pending == nullptr) pending = make_.value(assignment());
    if (type->isAggregate() && pending->type != type) {
        initialiseList(type, offset, parts, pending, false);
        return;
    }
    parts.push_back({offset, make_.convert(pending, type)});
    pending = nullptr;
}

// list = (designator+ "=")? initialiser ("," ...)* ","?
// Without braces it takes what it needs and leaves the rest to its caller. Returns the length that it filled.
int Parser::initialiseList(const Type* type, int offset, Parts& parts, Node& pending, bool braced) {
    const Cursor::Deeper deeper(in_);
    const auto designates = [this](std::size_t ahead) {
        return in_.peek(ahead).is(".") || in_.peek(ahead).is("[");
    };
    int length = 0;
    for (int index = 0; !braced || !in_.accept("}"); ++index) {
        const bool designated = pending == nullptr && designates(0);
        if (designated) index = designator(*type);
        if (index >= lengthOf(*type))
            throw Mistake{in_.peek().at, "There are more values than " + quote(*type) + " holds."};
        const Leaf part = partOf(*type, index);
        if (designated && designates(0)) {
            initialiseList(part.type, offset + part.offset, parts, pending, false);
        } else {
            if (designated) in_.expect("=");
            initialise(part.type, offset + part.offset, parts, pending);
        }
        length = std::max(length, index + 1);
        if (!braced && (index + 1 == lengthOf(*type) || !in_.at(",") || in_.peek(1).is("}") || designates(1)))
            break;
        if (!in_.accept(",") && !in_.at("}")) in_.expect("}");
    }
    return length;
}

// designator = "." name | "[" constant "]"
int Parser::designator(const Type& type) {
    const Token& mark = in_.next();
    if (!type.is(mark.is(".") ? Type::Kind::Struct : Type::Kind::Array))
        throw Mistake{mark.at, quote(type) + " has no " + (mark.is(".") ? "members." : "elements.")};
    requireComplete(type.is(Type::Kind::Array) ? *type.target : type, mark.at);
    if (mark.is("[")) {
        const std::int64_t index = constant("An index here");
        if (index < 0 || index >= lengthOf(type))
            throw Mistake{in_.previous().at, "This index is outside the array."};
        in_.expect("]");
        return static_cast<int>(index);
    }
    const Token& name = in_.name("a member's name");
    std::vector<std::string_view> known;
    for (const Type::Member& member : type.members) {
        if (member.name == name.text) return static_cast<int>(known.size());
        known.emplace_back(member.name);
    }
    throw Mistake{name.at,
                  quote(type) + " has no member " + quote(name.text) + "." + didYouMean(name.text, known)};
}

// "(" type ")" "{" list "}"
Node Parser::compoundLiteral(const Type* type, Position at) {
    Parts parts = initialiser(type);
    requireComplete(*type, at);
    if (!scopes_.atFileScope()) return make_.fill({temporary(type, at), std::move(parts)}, at);
    const int object = addGlobal({.text = "literal", .at = at}, type, false);
    initialiseGlobal(object, 0, parts);
    return make_.global(object, type, at, {});
}

} // namespace lockstep::race
