#pragma once

#include <string>
#include <vector>

// What --help says, as plain values. The manual page and the shells' completions are made from it.
namespace lockstep::cli {

struct OptionDescription {
    std::vector<std::string> names; // "-o" and "--output"; none for a positional argument
    std::string value;              // such as "FILE"; empty for a flag
    std::string help;
    bool repeats = false;
};

struct CommandDescription {
    std::string name; // empty for the window
    std::string summary;
    std::string example;
    std::vector<OptionDescription> options;
};

// The window, and then each subcommand.
std::vector<CommandDescription> describeCommands();

// `app` is a CLI::App. This is a template so that only one file has to compile CLI11.
template <class App>
CommandDescription describeCommand(const App& app) {
    const std::string footer = app.get_footer();
    CommandDescription command{.name = app.get_parent() == nullptr ? "" : app.get_name(),
                               .summary = app.get_description(),
                               .example = footer.substr(footer.rfind("Example: ") + sizeof "Example:")};
    for (const auto* option : app.get_options()) {
        OptionDescription& added = command.options.emplace_back();
        for (const std::string& name : option->get_snames()) added.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) added.names.push_back("--" + name);
        if (option->get_items_expected_max() > 0)
            added.value = added.names.empty() ? option->get_name() : option->get_type_name();
        added.help = option->get_description();
        added.repeats = option->get_items_expected_max() > 1;
    }
    return command;
}

} // namespace lockstep::cli
