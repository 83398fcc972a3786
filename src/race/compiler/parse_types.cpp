// C's types: the specifiers that begin a declaration, and the declarators that follow them.
//
// A declarator is read from the name outwards: in `int *a[3]`, a is an array, of pointers, to int. The parser
// collects those derivations in that order, and then applies them to the specifiers' type from last to first.
#include <array>
#include <set>

#include "race/compiler/c_parser.h"

namespace lockstep::race {
namespace {

constexpr std::array<std::string_view, 8> kBasicWords{"void", "_Bool", "char",   "short",
                                                      "int",  "long",  "signed", "unsigned"};
constexpr std::array<std::string_view, 6> kQualifiers{"const",  "volatile", "restrict",
                                                      "inline", "register", "auto"};
constexpr std::array<std::string_view, 8> kOtherStarts{"typedef", "static", "extern", "struct",
                                                       "enum",    "union",  "float",  "double"};

bool isOneOf(const Token& token, std::span<const std::string_view> words) {
    return std::ranges::find(words, token.text) != words.end();
}

// Removes one copy of the word, and says whether there was one.
bool takeOut(std::multiset<std::string_view>& words, std::string_view word) {
    return !words.extract(word).empty();
}

// Removes the words that give an integer's size, and returns it in bytes.
int takeOutSize(std::multiset<std::string_view>& words) {
    if (takeOut(words, "char")) return 1;
    takeOut(words, "int");
    if (takeOut(words, "short")) return 2;
    if (!takeOut(words, "long")) return 4;
    takeOut(words, "long");
    return 8;
}

class TypeParser : GrammarRules {
public:
    using GrammarRules::GrammarRules;

    // specifiers = modifier* type modifier*
    // modifier = "typedef" | "static" | "extern" | qualifier
    Specifiers specifiers() {
        const Cursor::NestingGuard nesting(in);
        Specifiers found;
        while (true) {
            if (in.accept("typedef")) {
                found.isTypedef = true;
            } else if (in.accept("static")) {
                found.isStatic = true;
            } else if (in.accept("extern")) {
                found.isExtern = true;
            } else if (atQualifier()) {
                in.next();
            } else if (found.type == nullptr) {
                found.type = namedType();
            } else {
                break;
            }
        }
        if (lacksSemicolon()) in.expect(";");
        if (make.word() != nullptr && !found.type->is(Type::Kind::Void)) found.type = make.word();
        return found;
    }

    // type-name = specifiers declarator
    const Type* typeName() {
        const Declarator declared = declarator(specifiers().type);
        if (!declared.name.text.empty())
            throw Mistake{declared.name.at, "Expected only a type here, with no name."};
        return declared.type;
    }

    // declarator = derivations
    Declarator declarator(const Type* base) {
        Declarator declared{.name = {.at = in.peek().at}, .type = base};
        std::vector<Derivation> steps;
        derivations(declared.name, steps);
        for (auto step = steps.rbegin(); step != steps.rend(); ++step)
            declared.type = derive(declared.type, *step);
        if (!declared.type->is(Type::Kind::Function)) return declared;

        if (steps.empty()) {
            // The function's type is a typedef, so its parameters have no names.
            declared.parameters.resize(declared.type->parameters.size(), {.at = declared.name.at});
        } else {
            for (const Declarator& parameter : steps.front().parameters)
                declared.parameters.push_back(parameter.name);
        }
        return declared;
    }

private:
    // One *, [] or () of a declarator.
    struct Derivation {
        Type::Kind kind;
        Position at;
        int count = 0;
        std::vector<Declarator> parameters;
    };

    // Qualifiers change nothing here.
    [[nodiscard]] bool atQualifier() const {
        return isOneOf(in.peek(), kQualifiers) || unit.isKernelName(in.peek(), KernelName::Form::Qualifier);
    }

    // Whether a struct's } is followed by a line that can only begin something else.
    bool lacksSemicolon() {
        if (!in.previous().is("}") || in.peek().at.line == in.previous().at.line) return false;
        return startsType(context, in.peek()) || unit.kernelName(in.peek()) != nullptr;
    }

    // type = basic-type | struct | enum | typedef-name | kernel-type
    const Type* namedType() {
        const Token& token = in.peek();
        if (isOneOf(token, kBasicWords)) return basicType();
        if (token.is("struct")) return structType();
        if (token.is("enum")) return enumType();
        if (token.is("union")) throw Mistake{token.at, "There are no unions. Use a struct."};
        if (token.is("float") || token.is("double"))
            throw Mistake{token.at, "There is no floating point, as in the kernel. Use an integer."};
        const Symbol* symbol = scopes.find(token.text);
        if (symbol != nullptr && symbol->kind == Symbol::Kind::Typedef) {
            in.next();
            return symbol->type;
        }
        const KernelName* name = unit.kernelName(token);
        if (name != nullptr && name->isType()) {
            in.next();
            return name->typeIn(types);
        }
        if (symbol == nullptr && name == nullptr && in.atName()) unit.refuseUndeclared(token);
        if (scopes.atFileScope() && token.kind == Token::Kind::Name)
            throw Mistake{token.at,
                          "Expected a type here. Statements belong inside SETUP, a THREAD or a function."};
        in.wanted("a type");
    }

    // basic-type = ("void" | "_Bool" | "char" | "short" | "int" | "long" | "signed" | "unsigned" |
    // qualifier)+
    const Type* basicType() {
        const Position at = in.peek().at;
        std::multiset<std::string_view> words; // C takes them in any order
        while (isOneOf(in.peek(), kBasicWords) || isOneOf(in.peek(), kQualifiers)) {
            const Token& word = in.next();
            if (isOneOf(word, kBasicWords)) words.insert(word.text);
        }
        if (words.size() == 1 && words.contains("void")) return types.nothing();
        if (words.size() == 1 && words.contains("_Bool")) return types.boolean();
        const bool isUnsigned = takeOut(words, "unsigned");
        if (!isUnsigned) takeOut(words, "signed");
        const int size = takeOutSize(words);
        if (!words.empty()) throw Mistake{at, "These words do not make one type. Is a name or a ; missing?"};
        return types.integer(scalarOf(size, !isUnsigned));
    }

    // tag = name?
    // Gives the type that the tag names, or a new one if this is its first mention or its definition.
    Type* tag(const Token& keyword, Type::Kind kind) {
        const bool unnamed = in.at("{");
        const Token name = unnamed ? Token{.text = "{...}"} : in.name("a name or {");
        const bool defines = in.at("{");
        auto& tagsHere = scopes.innermost().tags;
        Type* type = scopes.findTag(name.text);
        if (type == nullptr || (defines && !tagsHere.contains(name.text))) {
            type = types.add({.kind = kind,
                              .complete = false,
                              .scalars = 0,
                              .name = std::string(keyword.text) + " " + std::string(name.text)});
            if (!unnamed) tagsHere[name.text] = type;
        }
        if (!type->is(kind) || (defines && (type->complete || type->open)))
            throw Mistake{name.at, quote(*type) + " is defined already. Choose another name."};
        return type;
    }

    // struct = "struct" tag ("{" members* "}")?
    const Type* structType() {
        const Token& keyword = in.next();
        if (in.atName() && scopes.findTag(in.peek().text) == nullptr && !in.peek(1).is("{")) {
            if (const KernelName* name = findKernelName("struct " + std::string(in.peek().text))) {
                in.next();
                return name->typeIn(types);
            }
        }
        Type* type = tag(keyword, Type::Kind::Struct);
        if (!in.accept("{")) return type;
        type->open = true;
        while (!in.accept("}")) members(*type);
        if (type->members.empty()) throw Mistake{in.previous().at, "A struct needs at least one member."};
        type->complete = true;
        return type;
    }

    // members = specifiers declarator ("," declarator)* ";"
    void members(Type& type) {
        const Type* base = specifiers().type;
        do {
            addMember(type, declarator(base));
        } while (in.accept(","));
        in.expect(";");
    }

    void addMember(Type& type, const Declarator& member) {
        const std::string_view name = member.name.text;
        const Position at = member.name.at;
        if (in.at(":"))
            throw Mistake{in.peek().at, "There are no bit-fields. Use a whole integer, or set_bit()."};
        if (name.empty() && !member.type->name.starts_with("struct {")) in.wanted("a name");
        if (!name.empty() && std::ranges::count(type.members, name, &Type::Member::name) > 0)
            throw Mistake{at, "There is a member " + quote(name) + " already."};
        // Only the last member may be an array without a size: a flexible array member.
        const bool flexible =
            member.type->is(Type::Kind::Array) && !type.members.empty() && in.peek(1).is("}");
        if (!flexible) requireComplete(*member.type, at);
        if (std::ssize(type.members) == limits::kMembers)
            throw Mistake{at, "A struct can have at most " + std::to_string(limits::kMembers) + " members."};
        type.append(std::string(name), member.type);
        requireSizeWithinLimit(type.size, at);
        if (type.depth > limits::kNesting) refuseNesting(at);
    }

    // enum = "enum" tag ("{" enumerator ("," enumerator)* ","? "}")?
    const Type* enumType() {
        Type* type = tag(in.next(), Type::Kind::Integer);
        if (!in.accept("{")) {
            requireComplete(*type, in.previous().at);
            return type;
        }
        type->open = true;
        type->scalar = Scalar::U32; // as GCC has it, unless a value is negative
        do {
            enumerator(*type);
        } while (in.accept(",") && !in.at("}"));
        in.expect("}");
        type->size = 4;
        type->align = 4;
        type->scalars = 1;
        type->complete = true;
        return type;
    }

    // enumerator = name ("=" constant)?
    void enumerator(Type& type) {
        const Token& name = in.name("a name");
        std::int64_t value = type.enumerators.empty() ? 0 : type.enumerators.back().second + 1;
        if (in.accept("=")) value = parseConstant(context, "An enumerator");
        const Scalar scalar = value == wrap(Scalar::I32, value) ? Scalar::I32 : Scalar::U32;
        if (value != wrap(scalar, value)) throw Mistake{name.at, "This does not fit in 32 bits."};
        if (value < 0) type.scalar = Scalar::I32;
        type.enumerators.emplace_back(name.text, value);
        unit.declare(name, {Symbol::Kind::Constant, types.integer(scalar), name.at, value});
    }

    // derivations = "*" qualifier* derivations
    //             | (name | "(" derivations ")")? (array-suffix | function-suffix)*
    void derivations(Token& name, std::vector<Derivation>& fromTheName) {
        const Cursor::NestingGuard nesting(in);
        if (in.at("*")) {
            const Position at = in.next().at;
            while (atQualifier()) in.next();
            derivations(name, fromTheName);
            fromTheName.push_back({Type::Kind::Pointer, at});
            return;
        }
        if (in.at("(") && !in.peek(1).is(")") && !startsType(context, in.peek(1))) {
            in.next();
            derivations(name, fromTheName);
            in.expect(")");
        } else if (in.atName()) {
            name = in.next();
        }
        while (in.at("[") || in.at("(")) fromTheName.push_back(in.at("[") ? arraySuffix() : functionSuffix());
    }

    // array-suffix = "[" constant? "]"
    Derivation arraySuffix() {
        Derivation array{Type::Kind::Array, in.next().at};
        if (!in.at("]")) {
            const std::int64_t count = parseConstant(context, "An array's size");
            if (count <= 0) throw Mistake{in.previous().at, "An array needs at least one element."};
            // Anything larger is refused alike, and might not fit in an int.
            array.count = static_cast<int>(std::min<std::int64_t>(count, limits::kGlobalBytes + 1));
        }
        in.expect("]");
        return array;
    }

    // function-suffix = "(" ("void" | parameter ("," parameter)*)? ")"
    Derivation functionSuffix() {
        Derivation function{Type::Kind::Function, in.next().at};
        if (in.at("void") && in.peek(1).is(")")) in.next();
        while (!in.accept(")")) {
            if (!function.parameters.empty() && !in.accept(",")) in.expect(")");
            function.parameters.push_back(parameter());
        }
        return function;
    }

    // parameter = specifiers declarator
    // An array or a function is passed as a pointer.
    Declarator parameter() {
        if (in.at("..."))
            throw Mistake{in.peek().at, "A function takes a fixed number of arguments. Name each."};
        Declarator declared = declarator(specifiers().type);
        if (declared.type->is(Type::Kind::Array)) declared.type = types.pointerTo(declared.type->target);
        if (declared.type->is(Type::Kind::Function)) declared.type = types.pointerTo(declared.type);
        return declared;
    }

    const Type* derive(const Type* base, const Derivation& how) {
        if (base->depth >= limits::kNesting) refuseNesting(how.at);
        if (how.kind == Type::Kind::Pointer)
            return make.word() == nullptr ? types.pointerTo(base) : make.word();
        if (how.kind == Type::Kind::Array) return make.arrayType(base, how.count, how.at);
        if (base->is(Type::Kind::Array) || base->is(Type::Kind::Function))
            throw Mistake{how.at, "A function cannot return an array or a function. Return a pointer."};
        Type function{
            .kind = Type::Kind::Function, .complete = false, .depth = base->depth + 1, .target = base};
        for (const Declarator& declared : how.parameters) function.parameters.push_back(declared.type);
        return types.add(std::move(function));
    }
};

} // namespace

// C cannot be parsed without the symbol table: `a * b;` is a declaration only if a is a type.
bool startsType(ParseContext& context, const Token& token) {
    if (token.kind != Token::Kind::Name) return false;
    if (isOneOf(token, kBasicWords) || isOneOf(token, kQualifiers) || isOneOf(token, kOtherStarts))
        return true;
    if (const Symbol* symbol = context.unit.scopes().find(token.text))
        return symbol->kind == Symbol::Kind::Typedef;
    const KernelName* name = findKernelName(token.text);
    if (name == nullptr) return false;
    return name->isType() || name->isDefinition() || name->form == KernelName::Form::Qualifier;
}

Specifiers parseSpecifiers(ParseContext& context) {
    return TypeParser(context).specifiers();
}

Declarator parseDeclarator(ParseContext& context, const Type* base) {
    return TypeParser(context).declarator(base);
}

const Type* parseTypeName(ParseContext& context) {
    return TypeParser(context).typeName();
}

} // namespace lockstep::race
