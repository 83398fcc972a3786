#include "course/confinement.h"

#include <set>

#include "race/compiler/compile.h"
#include "race/compiler/kernel_names.h"
#include "race/compiler/lexer.h"

namespace lockstep::course {
namespace {

using race::Token;
using Tokens = std::vector<Token>;

Tokens codeIn(std::string_view text) {
    Tokens tokens = race::tokenize(text, 0);
    std::erase_if(tokens, [](const Token& token) {
        return token.kind == Token::Kind::Comment || token.kind == Token::Kind::End;
    });
    return tokens;
}

// The checks' own variables, functions and numbers: those that the text names only after the second mark.
std::set<std::string, std::less<>> sealedNames(const Exercise& exercise) {
    const auto program = exercise.subject.machine()->sharedProgram();
    std::set<std::string, std::less<>> names{"NR_CPUS"};
    for (const auto& global : program->globals) names.insert(global.name);
    for (const auto& function : program->functions) names.insert(function.name);
    for (const auto& thread : program->threads) names.erase(program->function(thread.function).name);
    for (const race::Defines& defines : exercise.settings) {
        for (const auto& [name, value] : defines) names.insert(name);
    }
    for (const Token& token :
         codeIn(std::string_view(exercise.subject.document.main.text).substr(0, exercise.editUpTo)))
        names.erase(std::string(token.text));
    return names;
}

bool isBanned(const Exercise& exercise, std::string_view name) {
    return std::ranges::any_of(exercise.banned, [name](std::string_view banned) {
        return banned.ends_with('*') ? name.starts_with(banned.substr(0, banned.size() - 1)) : name == banned;
    });
}

// Why a token may not stand in the part that is edited; nothing if it may.
std::string objectionTo(const Token& token, const Exercise& exercise,
                        const std::set<std::string, std::less<>>& sealed) {
    const std::string name = "'" + std::string(token.text) + "'";
    const race::KernelName* kernel = race::findKernelName(token.text);
    if (token.is("#")) return "A fix cannot use #define or any other directive. For a constant, use an enum.";
    if (kernel != nullptr && kernel->form == race::KernelName::Form::Block)
        return "A fix cannot add a " + name + " block.";
    if (sealed.contains(token.text))
        return name + " belongs to the exercise's checks. If you meant something of your own, rename it.";
    return token.kind == Token::Kind::Name && isBanned(exercise, token.text)
               ? "This exercise is to be solved without " + name + "."
               : "";
}

} // namespace

race::Sources confined(const Exercise& exercise, const race::SourceFile& source) {
    const race::Document& original = exercise.subject.document;
    const std::string head = original.main.text.substr(0, exercise.editFrom);
    const std::string tail = original.main.text.substr(exercise.editUpTo);
    race::Sources sources{source, original.sources().readInclude};
    const auto program = race::compile(sources, original.defines); // first, for the compiler's better words

    const Tokens tokens = codeIn(source.text);
    const Tokens before = codeIn(head);
    const Tokens after = codeIn(tail);
    const auto refuse = [&source](const Token& token, const std::string& why) {
        Place{source.name, token.at.line}.fail(why);
    };
    const std::string changed =
        "This differs from the exercise. Change only what lies between its two 'Edit' lines.";
    const auto [first, unmatched] = std::ranges::mismatch(tokens, before, {}, &Token::text, &Token::text);
    if (unmatched != before.end()) refuse(first == tokens.end() ? tokens.back() : *first, changed);
    const auto [last, unmet] =
        std::ranges::mismatch(tokens.rbegin(), std::reverse_iterator(first), after.rbegin(), after.rend(), {},
                              &Token::text, &Token::text);
    if (unmet != after.rend()) refuse(last == tokens.rend() ? tokens.front() : *last, changed);

    const auto sealed = sealedNames(exercise);
    std::string middle;
    int line = before.empty() ? 1 : before.back().at.line;
    for (const Token& token : std::span(first, last.base())) {
        if (const std::string why = objectionTo(token, exercise, sealed); !why.empty()) refuse(token, why);
        if (program->hiddenNames.contains(token.text))
            refuse(token, "A fix cannot give the kernel's '" + std::string(token.text) + "' a new meaning.");
        middle +=
            (std::exchange(line, token.at.line) == token.at.line ? " " : "\n") + std::string(token.text);
    }
    // Or else the checks that follow would become part of some statement or declaration.
    if (!middle.empty() && !middle.ends_with(';') && !middle.ends_with('}'))
        refuse(*last, "Finish this before the second 'Edit' line.");
    if (std::ranges::count(first, last.base(), "{", &Token::text) !=
        std::ranges::count(first, last.base(), "}", &Token::text))
        refuse(*last, "The braces do not balance between the 'Edit' lines.");
    sources.main.text = head + "\n" + middle + "\n" + tail;
    return sources;
}

} // namespace lockstep::course
