#include "base/suggest.h"
#include "race/compiler/parser.h"

namespace lockstep::race {

void Parser::beginFile() {
    const Type* plain =
        program_.types.add({.kind = Type::Kind::Function, .target = program_.types.nothing()});
    program_.initialisers = addRoutine("initialisers", plain, in_.peek().at);
    routine_ = &tree_.routines.front();
    routine_->defined = true;
}

// file = (block | declaration | ";")*
void Parser::parseFile() {
    beginFile();
    while (!in_.atEnd()) {
        if (in_.accept(";")) continue;
        const KernelName* name = kernelName(in_.peek());
        if (name != nullptr && name->form == KernelName::Form::Block) {
            block();
        } else {
            declaration();
        }
    }
    finishFile();
}

// block = ("SETUP" | "FINALLY" | "THREAD" "(" name ")" | "THREADS" "(" name "," constant ")"
//          | "IRQ" "(" name "," name ")") "{" items "}"
void Parser::block() {
    const Token& word = in_.next();
    const Type* plain = tree_.routines.front().type;
    if (word.is("SETUP") || word.is("FINALLY")) {
        int& function = word.is("SETUP") ? program_.setup : program_.finally;
        if (function >= 0)
            throw Mistake{word.at, "There is a " + std::string(word.text) + " block already. Join the two."};
        function = addRoutine(word.text, plain, word.at);
        return routineBody(function, {});
    }
    in_.expect("(");
    const Token& name = in_.name("a name");
    const int function = addRoutine(name.text, plain, word.at);
    if (word.is("IRQ")) {
        in_.expect(",");
        interrupted_.push_back(in_.name("the name of the thread that it interrupts"));
        if (std::ssize(program_.interrupts) == limits::kInterrupts)
            throw Mistake{word.at,
                          "There can be at most " + std::to_string(limits::kInterrupts) + " IRQ blocks."};
        claimActorName(std::string(name.text), name.at);
        program_.interrupts.push_back({std::string(name.text), function, -1});
    } else if (word.is("THREADS")) {
        in_.expect(",");
        countingThreads_ = true;
        addThreads(name, constant("The number of threads"), function);
        countingThreads_ = false;
    } else {
        addThreads(name, std::nullopt, function);
    }
    in_.expect(")");
    routineBody(function, {});
}

void Parser::addThreads(const Token& name, std::optional<std::int64_t> count, int function) {
    if (count.value_or(1) < 0 || count.value_or(1) > limits::kThreads - std::ssize(program_.threads))
        throw Mistake{in_.previous().at, "A scenario can have from 1 to " + std::to_string(limits::kThreads) +
                                             " threads in all."};
    for (int index = 0; index < count.value_or(1); ++index) {
        const std::string full = std::string(name.text) + (count ? std::to_string(index) : "");
        claimActorName(full, name.at);
        program_.threads.push_back({full, function});
    }
}

void Parser::claimActorName(const std::string& name, Position at) {
    if (name == "rcu")
        throw Mistake{at, "In a schedule 'rcu' is what runs the callbacks. Choose another name."};
    if (!actorNames_.insert(name).second)
        throw Mistake{at, "There is a thread or an interrupt called " + quote(name) + " already."};
}

int Parser::addRoutine(std::string_view name, const Type* type, Position at) {
    tree_.routines.push_back({.name = name, .type = type, .at = at, .end = at});
    return static_cast<int>(tree_.routines.size()) - 1;
}

void Parser::routineBody(int function, const std::vector<Token>& parameters) {
    routine_ = &tree_.routines[static_cast<std::size_t>(function)];
    routine_->defined = true;
    scopes_.open();
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const Type* type = routine_->type->parameters[index];
        make_.value(make_.local(addLocal(parameters[index], type), parameters[index].at));
    }
    blockItems(in_.expect("{"));
    routine_->end = in_.previous().at;
    closeScope();
    for (const auto& [name, use] : labels_) {
        if (use.placed) continue;
        std::vector<std::string_view> known;
        for (const auto& [other, place] : labels_) {
            if (place.placed) known.push_back(other);
        }
        throw Mistake{use.at, "This function has no label " + quote(name) + "." + didYouMean(name, known)};
    }
    labels_.clear();
    routine_ = &tree_.routines.front();
}

void Parser::finishFile() {
    for (const auto& [name, symbol] : scopes_.outermost().names) {
        if (findKernelName(name) != nullptr) program_.hiddenNames.insert(name);
    }
    for (const Routine& routine : tree_.routines) {
        if (routine.firstUse && !routine.defined)
            throw Mistake{*routine.firstUse, quote(routine.name) + " is declared, but its body is missing."};
    }
    if (program_.threads.empty())
        throw Mistake{in_.peek().at, "The scenario has no thread. Add one: THREAD(name) { ... }"};
    for (std::size_t index = 0; index < interrupted_.size(); ++index) {
        const Token& name = interrupted_[index];
        const auto found = std::ranges::find(program_.threads, name.text, &Program::Thread::name);
        if (found == program_.threads.end()) {
            std::vector<std::string_view> known;
            known.reserve(program_.threads.size());
            for (const Program::Thread& thread : program_.threads) known.emplace_back(thread.name);
            throw Mistake{name.at,
                          "There is no thread " + quote(name.text) + "." + didYouMean(name.text, known)};
        }
        program_.interrupts[index].thread = static_cast<int>(found - program_.threads.begin());
    }
}

} // namespace lockstep::race
