#pragma once

#include <set>

#include "race/compiler/cursor.h"
#include "race/compiler/kernel_names.h"
#include "race/compiler/scopes.h"
#include "race/compiler/typing.h"
#include "race/program/program.h"

namespace lockstep::race {

// Recursive descent, a function for each rule, and a file for each group of rules. It fills in the program's
// types, globals, threads and interrupts, and leaves the code to the generator. Throws Mistake.
class Parser {
public:
    // `cpus` is the value of NR_CPUS.
    Parser(std::span<const Token> tokens, Program& program, Tree& tree, int cpus)
        : in_(tokens), program_(program), tree_(tree), make_(program.types, tree.expressions), cpus_(cpus) {}

    void parseFile();
    void parseLitmus();

private:
    using Parts = std::vector<node::Fill::Part>;

    struct Specifiers {
        const Type* type = nullptr;
        bool isTypedef = false;
        bool isStatic = false;
        bool isExtern = false;
    };

    struct Declarator {
        Token name; // End, if it has none
        const Type* type = nullptr;
        std::vector<Token> parameters;
    };

    // One *, [] or () of a declarator.
    struct Derivation {
        Type::Kind kind;
        Position at;
        int count = 0;
        std::vector<Declarator> parameters;
    };

    struct Switch {
        const Type* type;
        std::map<std::int64_t, int> cases;
        int otherwise = -1;
    };

    struct NamedLabel {
        int label;
        Position at;
        bool placed = false;
    };

    // Of a litmus test: a thread's register, or with thread -1 a shared variable.
    struct Location {
        int thread;
        Token name;
    };

    struct InitialRegister {
        Location place;
        Node value;
    };

    // parse_file.cpp
    void beginFile();
    void block();
    void addThreads(const Token& name, std::optional<std::int64_t> count, int function);
    void claimActorName(const std::string& name, Position at);
    int addRoutine(std::string_view name, const Type* type, Position at);
    void routineBody(int function, const std::vector<Token>& parameters);
    void finishFile();

    // parse_declarations.cpp
    void declaration();
    void kernelDeclaration(const KernelName& macro, bool isStatic);
    void declare(const Token& name, const Symbol& symbol);
    int declareFunction(const Declarator& declared);
    void declareGlobal(const Declarator& declared, bool perCpu);
    int addGlobal(const Token& name, const Type* type, bool perCpu);
    void initialiseGlobal(int object, int offset, const Parts& parts);
    void declareLocal(const Declarator& declared);
    Variable* addLocal(const Token& name, const Type* type);
    Variable* temporary(const Type* type, Position at);

    // parse_types.cpp
    [[nodiscard]] const KernelName* kernelName(const Token& token) const;
    [[nodiscard]] bool startsType(const Token& token) const;
    bool acceptQualifier();
    Specifiers specifiers();
    const Type* namedType();
    const Type* basicType();
    Type* tagged(const Token& keyword, Type::Kind kind);
    const Type* structType();
    void members(Type& type);
    const Type* enumType();
    const Type* typeName();
    Declarator declarator(const Type* base);
    void derivations(Token& name, std::vector<Derivation>& outermostFirst);
    Derivation parameterList();
    const Type* derive(const Type* base, const Derivation& how);
    const Type* arrayType(const Type* element, std::int64_t count, Position at);

    // parse_initialisers.cpp
    Parts initialiser(const Type*& type);
    void initialise(const Type* type, int offset, Parts& parts, Node& pending);
    int initialiseList(const Type* type, int offset, Parts& parts, Node& pending, bool braced);
    int designator(const Type& type);
    Node compoundLiteral(const Type* type, Position at);

    // parse_statements.cpp
    void blockItems(const Token& brace);
    void closeScope();
    void statement();
    bool label();
    void caseLabel();
    void ifStatement();
    void whileStatement();
    void doStatement();
    void forStatement();
    void eachCpuStatement();
    void loop(Node condition, Node step, Position at);
    void loopBody(int breakTo, int continueTo);
    void switchStatement();
    void jumpStatement();
    void returnStatement();
    Node bracketedTest();
    NamedLabel& namedLabel(const Token& name);
    int newLabel() { return routine_->labels++; }
    void emit(const Statement& next) { routine_->body.push_back(next); }
    void evaluate(Node expression);

    // parse_expressions.cpp
    Node expression();
    Node assignment();
    Node conditional();
    Node binary(int least);
    Node unary();
    Node sizeOf();
    Node postfix(Node operand);
    Node member(Node operand, const Token& sign);
    Node primary();
    Node named(const Token& name);
    std::int64_t constant(std::string_view what);
    [[noreturn]] void unknownName(const Token& name) const;

    // parse_kernel.cpp
    struct Arguments {
        Node before = nullptr; // what has to be evaluated first
        Node place = nullptr;
        Node second = nullptr; // another place: the lock, the flags or the expected value
        std::vector<Node> values;
        std::string_view bit;
    };

    Node kernelExpression(const KernelName& name, Position at);
    Arguments arguments(const KernelName& name, Position at);
    void argument(const KernelName& name, const KernelParameter& parameter, Arguments& taken);
    Node pointerArgument(const KernelName& name, const KernelParameter& parameter, Node pointer);
    void selectBit(Arguments& taken);
    Node once(Node value, Node& before);
    Node step(const KernelName& name, const Arguments& taken, Position at);
    Node decAndLock(const KernelName& name, const Arguments& taken, Position at);
    Node tryExchange(const KernelName& name, const Arguments& taken, Position at);

    // parse_macros.cpp
    Node macro(const KernelName& name, Position at);
    Node memoryMacro(const KernelName& name, Position at);
    Node layoutMacro(const KernelName& name, Position at);
    Node perCpu(Node cpu);
    Node thisCpu(Position at);
    Node memberPath(const Type* type);
    void separator(const KernelName& name, std::string_view spelling);

    // parse_litmus.cpp
    bool skipType();
    Location location();
    void requireThread(const Location& place) const;
    int sharedVariable(const Token& name, bool isLock = false);
    std::int64_t litmusValue();
    void initialValue();
    void litmusThread();
    Variable* threadRegister(const Token& name);
    void declareRegister(const Declarator& declared);
    Node undeclaredInThread(const Token& name);

    // parse_claims.cpp
    void claims();
    void locations(std::set<int>& shown);
    int observe(const Location& place);
    Formula formula();
    Formula junction(Formula::Kind kind);
    Formula literal();

    Cursor in_;
    Program& program_;
    Tree& tree_;
    Typing make_;
    Scopes scopes_;
    int cpus_;
    std::set<std::string> actorNames_;
    std::vector<Token> interrupted_; // the thread of each IRQ block
    std::set<int> initialised_;      // globals

    Routine* routine_ = nullptr;
    std::map<std::string_view, NamedLabel> labels_;
    int breakTo_ = -1;
    int continueTo_ = -1;
    Switch* switch_ = nullptr;
    Node cpu_ = nullptr; // whose copy the next per-CPU variable means
    bool countingThreads_ = false;

    std::map<std::string_view, int> sharedVariables_;
    std::vector<InitialRegister> initialRegisters_;
    Scopes::Scope* registers_ = nullptr; // inside a litmus test's thread
};

} // namespace lockstep::race
