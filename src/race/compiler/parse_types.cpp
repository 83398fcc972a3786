#include <array>

#include "race/compiler/parser.h"

namespace lockstep::race {
namespace {

using Form = KernelName::Form;

constexpr std::array<std::string_view, 8> kBasicWords{"void", "_Bool", "char",   "short",
                                                      "int",  "long",  "signed", "unsigned"};
constexpr std::array<std::string_view, 6> kQualifiers{"const",  "volatile", "restrict",
                                                      "inline", "register", "auto"};
constexpr std::array<std::string_view, 8> kOtherStarts{"typedef", "static", "extern", "struct",
                                                       "enum",    "union",  "float",  "double"};

template <class Words>
bool isOneOf(const Token& token, const Words& words) {
    return std::ranges::find(words, token.text) != words.end();
}

[[noreturn]] void refuseSize(Position at) {
    throw Mistake{at, "This takes more than " + std::to_string(limits::kGlobalBytes / 1024) +
                          " KiB, which is the limit. Make it smaller."};
}

} // namespace

const KernelName* Parser::kernelName(const Token& token) const {
    if (token.kind != Token::Kind::Name || scopes_.find(token.text) != nullptr) return nullptr;
    return findKernelName(token.text);
}

bool Parser::startsType(const Token& token) const {
    if (token.kind != Token::Kind::Name) return false;
    if (isOneOf(token, kBasicWords) || isOneOf(token, kQualifiers) || isOneOf(token, kOtherStarts))
        return true;
    if (const Symbol* symbol = scopes_.find(token.text)) return symbol->kind == Symbol::Kind::Typedef;
    const KernelName* name = findKernelName(token.text);
    return name != nullptr && name->form >= Form::Qualifier && name->form <= Form::PerCpuDefinition;
}

bool Parser::acceptQualifier() {
    const KernelName* name = kernelName(in_.peek());
    if (!isOneOf(in_.peek(), kQualifiers) && (name == nullptr || name->form != Form::Qualifier)) return false;
    in_.next();
    return true;
}

// specifiers = ("typedef" | "static" | "extern" | qualifier)* type (the same)*
Parser::Specifiers Parser::specifiers() {
    const Cursor::Deeper deeper(in_);
    Specifiers found;
    while (true) {
        if (in_.accept("typedef")) {
            found.isTypedef = true;
        } else if (in_.accept("static")) {
            found.isStatic = true;
        } else if (in_.accept("extern")) {
            found.isExtern = true;
        } else if (!acceptQualifier()) {
            if (found.type != nullptr) break;
            found.type = namedType();
        }
    }
    if (in_.previous().is("}") && in_.peek().at.line != in_.previous().at.line &&
        (startsType(in_.peek()) || kernelName(in_.peek()) != nullptr))
        in_.expect(";");
    if (make_.word != nullptr && !found.type->is(Type::Kind::Void)) found.type = make_.word;
    return found;
}

const Type* Parser::namedType() {
    const Token& token = in_.peek();
    if (isOneOf(token, kBasicWords)) return basicType();
    if (token.is("struct")) return structType();
    if (token.is("enum")) return enumType();
    if (token.is("union")) throw Mistake{token.at, "There are no unions. Use a struct."};
    if (token.is("float") || token.is("double"))
        throw Mistake{token.at, "There is no floating point, as in the kernel. Use an integer."};
    const Symbol* symbol = scopes_.find(token.text);
    if (symbol != nullptr && symbol->kind == Symbol::Kind::Typedef) {
        in_.next();
        return symbol->type;
    }
    const KernelName* name = kernelName(token);
    if (name != nullptr && name->form >= Form::IntegerType && name->form <= Form::StructType) {
        in_.next();
        if (name->special != Special::None) return program_.types.special(name->special);
        return name->form == Form::BoolType ? program_.types.boolean() : program_.types.integer(name->scalar);
    }
    if (symbol == nullptr && name == nullptr && in_.atName()) unknownName(token);
    if (scopes_.atFileScope() && token.kind == Token::Kind::Name)
        throw Mistake{token.at,
                      "Expected a type here. Statements belong inside SETUP, a THREAD or a function."};
    in_.wanted("a type");
}

// Any order of "unsigned", "long", "int" and the rest.
const Type* Parser::basicType() {
    const Position at = in_.peek().at;
    std::multiset<std::string_view> words;
    while (isOneOf(in_.peek(), kBasicWords) || isOneOf(in_.peek(), kQualifiers)) {
        if (!acceptQualifier()) words.insert(in_.next().text);
    }
    if (words.size() == 1 && words.contains("void")) return program_.types.nothing();
    if (words.size() == 1 && words.contains("_Bool")) return program_.types.boolean();
    const auto take = [&words](std::string_view word) { return !words.extract(word).empty(); };
    const bool isUnsigned = take("unsigned");
    if (!isUnsigned) take("signed");
    Scalar scalar = Scalar::I8;
    if (!take("char")) {
        take("int");
        scalar = take("short") ? Scalar::I16 : Scalar::I32;
        if (scalar == Scalar::I32 && take("long")) scalar = Scalar::I64;
        if (scalar == Scalar::I64) take("long");
    }
    if (!words.empty()) throw Mistake{at, "These words do not make one type. Is a name or a ; missing?"};
    return program_.types.integer(static_cast<Scalar>(static_cast<int>(scalar) + (isUnsigned ? 1 : 0)));
}

// The type that a tag names, or a new one if this is its first mention or its definition.
Type* Parser::tagged(const Token& keyword, Type::Kind kind) {
    const bool unnamed = in_.at("{");
    const Token tag = unnamed ? Token{.text = "{...}"} : in_.name("a name or {");
    auto& here = scopes_.innermost().tags;
    Type* type = scopes_.findTag(tag.text);
    if (in_.at("{") && !here.contains(tag.text)) type = nullptr;
    if (type == nullptr) {
        type = program_.types.add({.kind = kind,
                                   .complete = false,
                                   .scalars = 0,
                                   .name = std::string(keyword.text) + " " + std::string(tag.text)});
        if (!unnamed) here[tag.text] = type;
    }
    if (!type->is(kind) || (in_.at("{") && (type->complete || type->open)))
        throw Mistake{tag.at, quote(*type) + " is defined already. Choose another name."};
    return type;
}

// "struct" name? ("{" (specifiers declarator ("," declarator)* ";")* "}")?
const Type* Parser::structType() {
    const Token& keyword = in_.next();
    if (in_.atName() && scopes_.findTag(in_.peek().text) == nullptr && !in_.peek(1).is("{")) {
        if (const KernelName* name = findKernelName("struct " + std::string(in_.peek().text))) {
            in_.next();
            return program_.types.special(name->special);
        }
    }
    Type* type = tagged(keyword, Type::Kind::Struct);
    if (!in_.accept("{")) return type;
    type->open = true;
    while (!in_.accept("}")) members(*type);
    if (type->members.empty()) throw Mistake{in_.previous().at, "A struct needs at least one member."};
    type->complete = true;
    return type;
}

void Parser::members(Type& type) {
    const Type* base = specifiers().type;
    do {
        const Declarator member = declarator(base);
        const Position at = member.name.at;
        if (in_.at(":"))
            throw Mistake{in_.peek().at, "There are no bit-fields. Use a whole integer, or set_bit()."};
        if (member.name.text.empty() && !member.type->name.starts_with("struct {")) in_.wanted("a name");
        if (!member.name.text.empty() &&
            std::ranges::count(type.members, member.name.text, &Type::Member::name) > 0)
            throw Mistake{at, "There is a member " + quote(member.name.text) + " already."};
        // Only the last member may be an array without a size.
        const bool flexible =
            member.type->is(Type::Kind::Array) && !type.members.empty() && in_.peek(1).is("}");
        if (!flexible) requireComplete(*member.type, at);
        if (std::ssize(type.members) == limits::kMembers)
            throw Mistake{at, "A struct can have at most " + std::to_string(limits::kMembers) + " members."};
        type.append(std::string(member.name.text), member.type);
        if (type.size > limits::kGlobalBytes) refuseSize(at);
        if (type.depth > limits::kNesting) refuseNesting(at);
    } while (in_.accept(","));
    in_.expect(";");
}

// "enum" name? ("{" name ("=" constant)? ("," ...)* ","? "}")?
const Type* Parser::enumType() {
    Type* type = tagged(in_.next(), Type::Kind::Integer);
    if (!in_.accept("{")) {
        requireComplete(*type, in_.previous().at);
        return type;
    }
    type->open = true;
    type->scalar = Scalar::U32; // as GCC has it, unless a value is negative
    std::int64_t value = 0;
    do {
        if (in_.at("}") && !type->enumerators.empty()) break;
        const Token& name = in_.name("a name");
        if (in_.accept("=")) value = constant("An enumerator");
        const bool fitsInt = value == wrap(Scalar::I32, value);
        if (!fitsInt && value != wrap(Scalar::U32, value))
            throw Mistake{name.at, "This does not fit in 32 bits."};
        if (value < 0) type->scalar = Scalar::I32;
        type->enumerators.emplace_back(name.text, value);
        declare(name, {Symbol::Kind::Enumerator, program_.types.integer(fitsInt ? Scalar::I32 : Scalar::U32),
                       name.at, value++});
    } while (in_.accept(","));
    in_.expect("}");
    type->size = type->align = 4;
    type->scalars = 1;
    type->complete = true;
    return type;
}

const Type* Parser::typeName() {
    const Declarator declared = declarator(specifiers().type);
    if (!declared.name.text.empty())
        throw Mistake{declared.name.at, "Expected only a type here, with no name."};
    return declared.type;
}

Parser::Declarator Parser::declarator(const Type* base) {
    Declarator declared{.name = {.at = in_.peek().at}, .type = base};
    std::vector<Derivation> steps;
    derivations(declared.name, steps);
    for (auto how = steps.rbegin(); how != steps.rend(); ++how) declared.type = derive(declared.type, *how);
    if (!declared.type->is(Type::Kind::Function)) return declared;
    declared.parameters.resize(declared.type->parameters.size(), {.at = declared.name.at});
    for (std::size_t index = 0; !steps.empty() && index < declared.parameters.size(); ++index)
        declared.parameters[index] = steps.front().parameters[index].name;
    return declared;
}

// declarator = ("*" qualifier*)* (name | "(" declarator ")")? ("[" constant? "]" | "(" parameters ")")*
void Parser::derivations(Token& name, std::vector<Derivation>& outermostFirst) {
    const Cursor::Deeper deeper(in_);
    if (in_.at("*")) {
        const Position at = in_.next().at;
        while (acceptQualifier()) {
        }
        derivations(name, outermostFirst);
        return outermostFirst.push_back({Type::Kind::Pointer, at});
    }
    if (in_.at("(") && !in_.peek(1).is(")") && !startsType(in_.peek(1))) {
        in_.next();
        derivations(name, outermostFirst);
        in_.expect(")");
    } else if (in_.atName()) {
        name = in_.next();
    }
    while (in_.at("[") || in_.at("(")) {
        if (in_.at("(")) {
            outermostFirst.push_back(parameterList());
            continue;
        }
        Derivation array{Type::Kind::Array, in_.next().at};
        if (!in_.at("]")) {
            const std::int64_t count = constant("An array's size");
            if (count <= 0) throw Mistake{in_.previous().at, "An array needs at least one element."};
            array.count = static_cast<int>(std::min<std::int64_t>(count, limits::kGlobalBytes + 1));
        }
        in_.expect("]");
        outermostFirst.push_back(array);
    }
}

// parameters = "void"? | specifiers declarator ("," ...)*
Parser::Derivation Parser::parameterList() {
    Derivation list{Type::Kind::Function, in_.next().at};
    if (in_.at("void") && in_.peek(1).is(")")) in_.next();
    while (!in_.accept(")")) {
        if (!list.parameters.empty() && !in_.accept(",")) in_.expect(")");
        if (in_.at("..."))
            throw Mistake{in_.peek().at, "A function takes a fixed number of arguments. Name each."};
        Declarator parameter = declarator(specifiers().type);
        if (parameter.type->is(Type::Kind::Array))
            parameter.type = program_.types.pointerTo(parameter.type->target);
        if (parameter.type->is(Type::Kind::Function))
            parameter.type = program_.types.pointerTo(parameter.type);
        list.parameters.push_back(std::move(parameter));
    }
    return list;
}

const Type* Parser::derive(const Type* base, const Derivation& how) {
    if (base->depth >= limits::kNesting) refuseNesting(how.at);
    if (how.kind == Type::Kind::Pointer)
        return make_.word == nullptr ? program_.types.pointerTo(base) : make_.word;
    if (how.kind == Type::Kind::Array) return arrayType(base, how.count, how.at);
    if (base->is(Type::Kind::Array) || base->is(Type::Kind::Function))
        throw Mistake{how.at, "A function cannot return an array or a function. Return a pointer."};
    Type function{.kind = Type::Kind::Function, .complete = false, .depth = base->depth + 1, .target = base};
    for (const Declarator& parameter : how.parameters) function.parameters.push_back(parameter.type);
    return program_.types.add(std::move(function));
}

const Type* Parser::arrayType(const Type* element, std::int64_t count, Position at) {
    requireComplete(*element, at);
    if (count * element->size > limits::kGlobalBytes) refuseSize(at);
    return program_.types.arrayOf(element, static_cast<int>(count));
}

} // namespace lockstep::race
