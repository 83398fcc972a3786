// C's initialisers. The parser walks the type and the tokens together, and gives a flat list of offsets and
// values.
//
// C lets inner braces be left out (brace elision), as in `struct point line[2] = { 1, 2, 3, 4 }`. Whether a
// value fills a whole struct or only its first scalar depends on the value's type. So the value is read first
// and kept pending, while the parser goes down the type to the part that it fits.
#include <cassert>

#include "base/suggest.h"
#include "race/compiler/c_parser.h"

namespace lockstep::race {
namespace {

// How many members or elements it has room for.
int capacityOf(const Type& aggregate) {
    if (aggregate.is(Type::Kind::Struct)) return static_cast<int>(aggregate.members.size());
    return aggregate.complete ? aggregate.count : limits::kGlobalBytes / aggregate.target->size;
}

Leaf partOf(const Type& aggregate, int index) {
    if (aggregate.is(Type::Kind::Array)) return {index * aggregate.target->size, aggregate.target};
    const Type::Member& member = aggregate.members[static_cast<std::size_t>(index)];
    return {member.offset, member.type};
}

// One of these reads one variable's initialiser.
class InitialiserParser : GrammarRules {
public:
    using GrammarRules::GrammarRules;

    // initialiser = assignment | "{" list "}"
    InitialValues initialiser(const Type*& type) {
        const Position at = in.peek().at;
        const bool isArray = type->is(Type::Kind::Array);
        if (!isArray) requireComplete(*type, at);
        if (isArray && !type->complete) {
            in.expect("{");
            type = make.arrayType(type->target, list(type, 0, Braces::Written), at);
        } else if (in.at("{")) {
            item(type, 0);
        } else if (isArray) {
            parseAssignment(context); // an error inside it comes first
            throw Mistake{at, "An array's initial values go in braces: { 1, 2 }."};
        } else {
            values_.push_back({0, make.convert(parseAssignment(context), type)});
        }
        assert(pending_ == nullptr);
        return std::move(values_);
    }

private:
    enum class Braces : std::uint8_t { Written, Elided };

    // item = assignment | "{" list "}"
    void item(const Type* type, int offset) {
        const Cursor::NestingGuard nesting(in);
        requireComplete(*type, in.peek().at);
        if (pending_ == nullptr && in.accept("{")) {
            if (!type->isAggregate()) return bracedScalar(type, offset);
            list(type, offset, Braces::Written);
            return;
        }
        if (pending_ == nullptr) pending_ = make.value(parseAssignment(context));
        if (type->isAggregate() && pending_->type != type) {
            list(type, offset, Braces::Elided);
            return;
        }
        values_.push_back({offset, make.convert(pending_, type)});
        pending_ = nullptr;
    }

    // braced-scalar = item? ","? "}"
    void bracedScalar(const Type* type, int offset) {
        if (!in.at("}")) item(type, offset);
        in.accept(",");
        in.expect("}");
    }

    // list = ((designator+ "=")? item ("," (designator+ "=")? item)* ","?)?
    // With elided braces it takes what it has room for, and leaves the rest to the list round it. Returns the
    // length that it filled.
    int list(const Type* type, int offset, Braces braces) {
        const Cursor::NestingGuard nesting(in);
        int length = 0;
        for (int index = 0; braces == Braces::Elided || !in.accept("}"); ++index) {
            const bool designated = pending_ == nullptr && atDesignator(0);
            if (designated) index = designator(*type);
            if (index >= capacityOf(*type))
                throw Mistake{in.peek().at, "There are more values than " + quote(*type) + " holds."};
            const Leaf part = partOf(*type, index);
            if (designated && atDesignator(0)) {
                list(part.type, offset + part.offset, Braces::Elided);
            } else {
                if (designated) in.expect("=");
                item(part.type, offset + part.offset);
            }
            length = std::max(length, index + 1);
            if (braces == Braces::Elided && (index + 1 == capacityOf(*type) || !plainItemFollows())) break;
            if (!in.accept(",") && !in.at("}")) in.expect("}");
        }
        return length;
    }

    [[nodiscard]] bool atDesignator(std::size_t ahead) const {
        return in.peek(ahead).is(".") || in.peek(ahead).is("[");
    }

    [[nodiscard]] bool plainItemFollows() const {
        return in.at(",") && !in.peek(1).is("}") && !atDesignator(1);
    }

    // designator = "." member-designator | "[" index-designator
    int designator(const Type& type) {
        const Token& mark = in.next();
        if (mark.is(".")) {
            if (!type.is(Type::Kind::Struct)) throw Mistake{mark.at, quote(type) + " has no members."};
            requireComplete(type, mark.at);
            return memberDesignator(type);
        }
        if (!type.is(Type::Kind::Array)) throw Mistake{mark.at, quote(type) + " has no elements."};
        requireComplete(*type.target, mark.at);
        return indexDesignator(type);
    }

    // member-designator = name
    int memberDesignator(const Type& type) {
        const Token& name = in.name("a member's name");
        std::vector<std::string_view> passed;
        for (const Type::Member& member : type.members) {
            if (member.name == name.text) return static_cast<int>(passed.size());
            passed.emplace_back(member.name);
        }
        throw Mistake{name.at, quote(type) + " has no member " + quote(name.text) + "." +
                                   didYouMean(name.text, passed)};
    }

    // index-designator = constant "]"
    int indexDesignator(const Type& type) {
        const std::int64_t index = parseConstant(context, "An index here");
        if (index < 0 || index >= capacityOf(type))
            throw Mistake{in.previous().at, "This index is outside the array."};
        in.expect("]");
        return static_cast<int>(index);
    }

    InitialValues values_;
    Node pending_ = nullptr; // a value that has been read, and has not yet found its part
};

} // namespace

InitialValues parseInitialiser(ParseContext& context, const Type*& type) {
    return InitialiserParser(context).initialiser(type);
}

} // namespace lockstep::race
