#include "cli/scenario_input.h"

#include <sstream>

#include "base/exit_status.h"
#include "base/log.h"
#include "cli/arguments.h"
#include "race/compiler/compile.h"
#include "race/scenario/built_ins.h"

namespace lockstep::cli {
namespace {

race::Model parseModel(const std::string& text) {
    return static_cast<race::Model>(parseChoice("--model", text, {"sc", "tso"}));
}

} // namespace

void checkFlags(const ScenarioFlags& flags) {
    if (flags.model) parseModel(*flags.model);
}

race::Document openWith(const std::string& file, const ScenarioFlags& flags) {
    race::Document document = race::openDocument(file);
    if (flags.model) document.rules.model = parseModel(*flags.model);
    document.rules.races = document.rules.races || flags.races;
    for (const std::string& text : flags.defines) {
        const auto [name, value] = race::parseDefine(text);
        document.defines[name] = value;
    }
    return document;
}

std::shared_ptr<const race::Machine> machineFor(const race::Document& document) {
    auto program = race::compile(document.sources(), document.defines);
    for (const std::string& warning : program->warnings) log::warn(document.main.name + ": " + warning);
    return std::make_shared<const race::Machine>(std::move(program), document.rules);
}

int reportBadInput(const std::string& file, const InputError& failure, bool json, std::ostream& out) {
    log::error(failure.what());
    Json report{{"file", file}, {"error", failure.what()}};
    if (const auto* mistake = dynamic_cast<const race::SourceError*>(&failure))
        report["at"] = {{"file", mistake->file}, {"line", mistake->at.line}, {"column", mistake->at.column}};
    if (json) printJson(report, out);
    return kExitBadInput;
}

std::string wrapped(std::string_view text, std::size_t indent) {
    constexpr std::size_t kColumns = 100;
    std::string lines;
    std::size_t column = kColumns;
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word; column += word.size() + 1) {
        if (column + word.size() > kColumns) {
            lines += (lines.empty() ? "" : "\n") + std::string(indent, ' ');
            column = indent;
        } else {
            lines += ' ';
        }
        lines += word;
    }
    return lines + "\n";
}

} // namespace lockstep::cli
