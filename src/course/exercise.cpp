#include "course/exercise.h"

#include <charconv>

#include "race/compiler/compile.h"
#include "race/compiler/lexer.h"
#include "race/scenario/built_ins.h"
#include "request/parser.h"

namespace lockstep::course {
namespace {

const Block* ordersIn(const Section& head) {
    const auto found = std::ranges::find(head.blocks, "exercise", &Block::word);
    return found == head.blocks.end() ? nullptr : &*found;
}

// Between whole declarations, so that no fix can reach into a block that holds a check.
void findMarks(Exercise& exercise) {
    const std::string& text = exercise.subject.document.main.text;
    int depth = 0;
    for (const race::Token& token : race::tokenize(text, 0)) {
        depth += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
        if (depth > 0 || token.kind != race::Token::Kind::Comment) continue;
        const auto start = static_cast<std::size_t>(token.text.data() - text.data());
        if (token.text.starts_with(kEditFrom)) exercise.editFrom = start + token.text.size();
        if (token.text.starts_with(kEditUpTo)) exercise.editUpTo = start;
    }
    if (exercise.editFrom == 0 || exercise.editUpTo < exercise.editFrom)
        throw InputError("The scenario needs a line '" + std::string(kEditFrom) + "' and then a line '" +
                         std::string(kEditUpTo) + "', outside any braces.");
}

race::Defines settingsIn(std::span<const std::string> words, const race::Document& document) {
    request::ScenarioOptions options;
    request::parseLine({options.declareDefines()}, words);
    race::Defines defines = options.appliedTo(document).defines;
    const auto program = race::compile(document.sources(), defines);
    if (!program->warnings.empty()) throw InputError(program->warnings[0]);
    return defines;
}

Exercise::Goal goalIn(const std::string& word, const race::Document& document) {
    const auto [name, digits] = race::parseDefine(word);
    Exercise::Goal goal{name, 0};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), goal.value);
    if (error != std::errc() || *end != '\0' ||
        race::compile(document.sources(), document.defines, {name})->observed.empty())
        throw InputError("Write 'reach NAME=NUMBER', where NAME is a global integer of the scenario.");
    return goal;
}

void readOrder(const std::vector<std::string>& words, bool first, const race::IncludeReader& read,
               Exercise& exercise) {
    const auto rest = std::span(words).subspan(1);
    const race::Document& document = exercise.subject.document;
    if (first) {
        if (words[0] != "break" && words[0] != "fix")
            throw InputError("The first line is 'break SCENARIO' or 'fix SCENARIO'.");
        exercise.kind = words[0] == "fix" ? Exercise::Kind::Fix : Exercise::Kind::Break;
        exercise.subject =
            parseSubject(rest, words[0] == "fix" ? request::Purpose::Fix : request::Purpose::Check, read);
        if (!exercise.subject.isScenario()) throw InputError("An exercise is about a scenario.");
        exercise.settings = {document.defines};
        if (exercise.kind == Exercise::Kind::Fix) findMarks(exercise);
    } else if (exercise.kind == Exercise::Kind::Break) {
        throw InputError("Only a fix has more lines than one.");
    } else if (words[0] == "also") {
        exercise.settings.push_back(settingsIn(rest, document));
    } else if (words[0] == "reach") {
        for (const std::string& word : rest) exercise.goals.push_back(goalIn(word, document));
    } else if (words[0] == "without") {
        exercise.banned.insert(exercise.banned.end(), rest.begin(), rest.end());
    } else {
        throw InputError("A line here begins with 'also', 'reach' or 'without'.");
    }
}

} // namespace

bool isExercise(const std::vector<Section>& sections) {
    return ordersIn(sections[0]) != nullptr;
}

Exercise parseExercise(const std::string& name, const std::vector<Section>& sections,
                       const race::IncludeReader& read) {
    Exercise exercise{.name = name, .title = sections[0].title, .task = sections[0].prose()};
    const Block* orders = ordersIn(sections[0]);
    if (orders == nullptr || orders->lines.empty())
        exercise.title.at.fail(
            "An exercise needs a ```exercise block under its title, with 'break SCENARIO' or 'fix "
            "SCENARIO'.");
    for (const Line& line : orders->lines) {
        const std::vector<std::string> words = wordsOf(line);
        line.at.blame([&] { readOrder(words, &line == orders->lines.data(), read, exercise); });
    }
    for (const Section& section : std::span(sections).subspan(1)) {
        if (section.title.text == "Hint") {
            exercise.hints.push_back(section.prose());
        } else if (section.title.text == "Solved") {
            exercise.debrief = section.prose();
        } else {
            section.title.at.fail(
                "An exercise's headings are '## Hint', as often as you like, and '## Solved'.");
        }
    }
    return exercise;
}

} // namespace lockstep::course
