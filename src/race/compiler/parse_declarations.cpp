#include "race/compiler/parser.h"
#include "race/program/address.h"

namespace lockstep::race {
namespace {

[[noreturn]] void refuseRepeat(const Token& name, const Symbol& earlier) {
    const bool sameFile = earlier.at.file == name.at.file;
    throw Mistake{name.at,
                  quote(name.text) + " is declared already" +
                      (sameFile ? ", on line " + std::to_string(earlier.at.line) : " in another file") +
                      ". Choose another name."};
}

} // namespace

// declaration = specifiers (declarator ("=" initialiser)? ("," ...)*)? ";" | specifiers declarator body
void Parser::declaration() {
    const bool isStatic = in_.at("static");
    const KernelName* macro = kernelName(in_.peek(isStatic ? 1 : 0));
    if (macro != nullptr &&
        (macro->form == KernelName::Form::Definition || macro->form == KernelName::Form::PerCpuDefinition))
        return kernelDeclaration(*macro, isStatic);

    const Specifiers base = specifiers();
    if (in_.accept(";")) return;
    do {
        const Declarator declared = declarator(base.type);
        if (declared.name.kind == Token::Kind::End) in_.wanted("a name");
        if (base.isTypedef) {
            // An unnamed struct or enum is known by its typedef from now on.
            if (declared.type->name.ends_with("{...}"))
                program_.types.rename(declared.type, declared.name.text);
            declare(declared.name, {Symbol::Kind::Typedef, declared.type});
        } else if (declared.type->is(Type::Kind::Function)) {
            const int function = declareFunction(declared);
            if (in_.at("{")) return routineBody(function, declared.parameters);
        } else if (scopes_.atFileScope() || base.isStatic || base.isExtern) {
            if (base.isExtern && !scopes_.atFileScope())
                throw Mistake{declared.name.at,
                              "Declare a global outside the functions, above its first use."};
            declareGlobal(declared, false);
        } else {
            declareLocal(declared);
        }
    } while (in_.accept(","));
    in_.expect(";");
}

// "DEFINE_SPINLOCK" "(" name ")" ";" and its like | "DEFINE_PER_CPU" "(" type "," name ")" ("=" initialiser)?
// ";"
void Parser::kernelDeclaration(const KernelName& macro, bool isStatic) {
    in_.accept("static");
    in_.next();
    separator(macro, "(");
    const bool perCpu = macro.form == KernelName::Form::PerCpuDefinition;
    const Type* base = perCpu ? typeName() : program_.types.special(macro.special);
    if (perCpu) separator(macro, ",");
    const Declarator declared = declarator(base);
    if (declared.name.kind == Token::Kind::End) in_.wanted("a name");
    separator(macro, ")");
    if (scopes_.atFileScope() || isStatic || perCpu) {
        declareGlobal(declared, perCpu);
    } else {
        declareLocal(declared);
    }
    in_.expect(";");
}

void Parser::declare(const Token& name, const Symbol& symbol) {
    const auto [entry, fresh] = scopes_.innermost().names.emplace(name.text, symbol);
    const Symbol& earlier = entry->second;
    const bool mayRepeat = symbol.kind == Symbol::Kind::Typedef && earlier.kind == symbol.kind;
    if (!fresh && !(mayRepeat && sameType(*earlier.type, *symbol.type))) refuseRepeat(name, earlier);
    entry->second.at = name.at;
}

int Parser::declareFunction(const Declarator& declared) {
    const Token& name = declared.name;
    const bool defines = in_.at("{");
    if (defines && !scopes_.atFileScope())
        throw Mistake{name.at, "A function cannot be defined inside another. Is a } missing above?"};
    auto& names = scopes_.outermost().names;
    if (!names.contains(name.text))
        names[name.text] = {Symbol::Kind::Function, declared.type, name.at,
                            addRoutine(name.text, declared.type, name.at)};
    const Symbol& symbol = names[name.text];
    if (symbol.kind != Symbol::Kind::Function) refuseRepeat(name, symbol);
    if (!sameType(*symbol.type, *declared.type))
        throw Mistake{name.at, "This differs from the declaration of " + quote(name.text) + " on line " +
                                   std::to_string(symbol.at.line) + ". Give both the same types."};
    Routine& routine = tree_.routines[static_cast<std::size_t>(symbol.number)];
    if (defines) {
        if (routine.defined) refuseRepeat(name, symbol);
        routine.at = name.at;
        routine.type = declared.type;
    }
    return static_cast<int>(symbol.number);
}

void Parser::declareGlobal(const Declarator& declared, bool perCpu) {
    const Token& name = declared.name;
    const Type* type = declared.type;
    // An array that takes its size from its initialiser cannot be named inside it.
    const bool sizedLater = type->is(Type::Kind::Array) && !type->complete && in_.accept("=");
    Parts parts = sizedLater ? initialiser(type) : Parts{};
    requireComplete(*type, name.at);
    const Type* whole = perCpu ? arrayType(type, cpus_, name.at) : type;

    const auto earlier = scopes_.innermost().names.find(name.text);
    const bool repeats = scopes_.atFileScope() && earlier != scopes_.innermost().names.end() &&
                         earlier->second.kind == Symbol::Kind::Global &&
                         sameType(*earlier->second.type, *whole);
    const int object = repeats ? static_cast<int>(earlier->second.number) : addGlobal(name, whole, perCpu);
    if (!repeats) declare(name, {Symbol::Kind::Global, whole, name.at, object});

    if (!sizedLater && !in_.accept("=")) return;
    if (!initialised_.insert(object).second) refuseRepeat(name, *scopes_.find(name.text));
    if (!sizedLater) parts = initialiser(type);
    for (int cpu = 0; cpu < (perCpu ? cpus_ : 1); ++cpu) initialiseGlobal(object, cpu * type->size, parts);
}

int Parser::addGlobal(const Token& name, const Type* type, bool perCpu) {
    if (std::ssize(program_.globals) == limits::kGlobals)
        throw Mistake{name.at, "There can be at most " + std::to_string(limits::kGlobals) + " globals."};
    const int offset = (program_.globalBytes + type->align - 1) / type->align * type->align;
    program_.globalBytes = offset + type->size;
    if (program_.globalBytes > limits::kGlobalBytes)
        throw Mistake{name.at, "The globals take more than " + std::to_string(limits::kGlobalBytes / 1024) +
                                   " KiB. Make the arrays smaller."};
    program_.globals.push_back({std::string(name.text), type, offset, perCpu});
    return static_cast<int>(program_.globals.size()) - 1;
}

void Parser::initialiseGlobal(int object, int offset, const Parts& parts) {
    std::vector<Statement>& body = tree_.routines.front().body;
    for (const auto& [place, value] : parts) {
        if (!value->constant)
            throw Mistake{value->at, "A global starts with a constant. Assign anything else in SETUP."};
        if (body.size() == limits::kInstructions)
            throw Mistake{value->at,
                          "The globals have too many initial values. Fill them in SETUP, with a loop."};
        const Type* pointer = program_.types.pointerTo(value->type);
        Node target =
            make_.pointee(make_.number(addressOf(object, offset + place), pointer, value->at), value->at);
        body.emplace_back(statement::Evaluate{make_.assign(target, value, value->at)});
    }
}

void Parser::declareLocal(const Declarator& declared) {
    if (registers_ != nullptr) return declareRegister(declared);
    Variable* variable = addLocal(declared.name, declared.type);
    Parts parts = in_.accept("=") ? initialiser(variable->type) : Parts{};
    requireComplete(*variable->type, declared.name.at);
    scopes_.innermost().names.at(declared.name.text).type = variable->type;
    emit(statement::Evaluate{make_.fill({variable, std::move(parts)}, declared.name.at)});
    emit(statement::InScope{variable, true});
}

Variable* Parser::addLocal(const Token& name, const Type* type) {
    Variable* variable = temporary(type, name.at);
    variable->name = name.text;
    scopes_.innermost().variables.push_back(variable);
    if (!name.text.empty()) declare(name, {.kind = Symbol::Kind::Local, .type = type, .variable = variable});
    return variable;
}

Variable* Parser::temporary(const Type* type, Position at) {
    return &routine_->variables.emplace_back(Variable{.type = type, .at = at});
}

} // namespace lockstep::race
