// CLI11 is slow to compile, so no other file includes it.
#include "request/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "base/input_error.h"

namespace lockstep::request {
namespace {

// Adds an option of the kind that its target calls for.
struct OptionAdder {
    CLI::App& app;
    std::string names;

    CLI::Option* operator()(std::monostate /*nothing*/) const { return app.add_flag(names); }
    CLI::Option* operator()(Option::Help /*help*/) const { return app.set_help_flag(names); }
    CLI::Option* operator()(const Option::Version& version) const {
        return app.set_version_flag(names, version.text);
    }
    CLI::Option* operator()(bool* flag) const { return app.add_flag(names, *flag); }
    template <class Value>
    CLI::Option* operator()(Value* value) const {
        return app.add_option(names, *value);
    }
};

CLI::Option* addOption(CLI::App& app, const Option& option) {
    const std::string names = option.shortName.empty() ? option.name : option.shortName + "," + option.name;
    CLI::Option* added = std::visit(OptionAdder{app, names}, option.target);
    added->description(option.help);
    if (option.isPositional() || !option.value.empty()) added->type_name(option.value);
    if (option.repeats()) added->allow_extra_args(option.isPositional() || option.takesSeveral);
    if (!option.needs.empty()) added->needs(app.get_option(option.needs));
    for (const std::string& other : option.excludes) added->excludes(app.get_option(other));
    return added;
}

void addSyntax(CLI::App& app, const Syntax& syntax) {
    for (const Option& option : syntax.options) addOption(app, option);
    app.footer((syntax.remark.empty() ? "" : syntax.remark + "\n") + "Example: " + syntax.example);
}

} // namespace

std::optional<std::size_t> parseArguments(std::span<const Syntax> commands, Words arguments,
                                          std::ostream& out) {
    const Syntax& program = commands.front();
    CLI::App app(program.summary, program.name);
    app.require_subcommand(0, 1);
    addSyntax(app, program);
    for (const Syntax& syntax : commands.subspan(1)) {
        CLI::App* command = app.add_subcommand(syntax.name, syntax.summary);
        addSyntax(*command, syntax);
        // A subcommand would ignore what the program's own options store.
        for (const Option& option : program.options) {
            if (!std::holds_alternative<std::monostate>(option.target))
                command->excludes(app.get_option(option.name));
        }
    }

    const auto chosen = [&]() -> std::size_t {
        for (std::size_t index = 1; index < commands.size(); ++index) {
            if (app.got_subcommand(commands[index].name)) return index;
        }
        return 0;
    };
    std::ranges::reverse(arguments); // as CLI11 wants them
    try {
        app.parse(arguments);
    } catch (const CLI::Success& helpOrVersion) {
        app.exit(helpOrVersion, out, out);
        return std::nullopt;
    } catch (const CLI::ParseError& failure) {
        const std::string command = program.name + (chosen() == 0 ? "" : " " + commands[chosen()].name);
        throw InputError(std::string(failure.what()) + ". See '" + command + " --help'.");
    }
    return chosen();
}

void parseLine(const Options& options, std::span<const std::string> words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    for (const Option& option : options) {
        CLI::Option* added = addOption(app, option);
        if (!option.repeats()) added->take_last();
    }
    try {
        app.parse(Words(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& failure) {
        throw InputError(std::string(failure.what()) + ".");
    }
    if (const Words unknown = app.remaining(); !unknown.empty()) {
        throw InputError("'" + unknown.front() + "' is no option here. There are: " +
                         enumerated(namesIn(options, &Option::name)) + ".");
    }
}

} // namespace lockstep::request
