#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "manpage/manual.h"
#include "threads/labs/labs.h"

namespace lockstep::manual {
namespace {

// An option's choices, with their lists made.
struct Offer {
    Words words;
    std::map<std::string, Words> byLab; // fewer of them, once a lab has been named
    bool files = false;
    bool folders = false;
};

Offer offerFor(const Option& option) {
    const request::Choices& choices = option.choices;
    Offer offer{.files = choices.paths == request::Choices::Paths::Files,
                .folders = choices.paths == request::Choices::Paths::Folders};
    const auto add = [&offer](const Words& words) {
        for (const std::string& word : words) {
            if (std::ranges::count(offer.words, word) == 0) offer.words.push_back(word);
        }
    };
    if (choices.words) add(choices.words());
    if (choices.inLab) {
        for (const threads::Lab& lab : threads::allLabs()) add(offer.byLab[lab.name] = choices.inLab(lab));
    }
    return offer;
}

std::string spaced(const Words& words) {
    return fmt::to_string(fmt::join(words, " "));
}

Words namesOfCommands(const Commands& commands) {
    Words names;
    for (const auto& command : commands) {
        if (!command.name.empty()) names.push_back(command.name);
    }
    return names;
}

std::string bashOffer(const Offer& offer) {
    return fmt::format("words='{}'{}{}", spaced(offer.words), offer.files ? " paths=-f" : "",
                       offer.folders ? " paths=-d" : "");
}

// Each case matches COMMAND:OPTION:LAB, and the first that does wins.
std::string bashCases(const Syntax& command) {
    std::string cases;
    std::string positional;
    Words flags;
    for (const auto& option : command.options) {
        const Offer offer = offerFor(option);
        if (option.isPositional()) positional.insert(0, bashOffer(offer) + "; "); // the first counts
        for (const std::string& name : spellingsOf(option)) {
            flags.push_back(name);
            if (placeholderOf(option).empty()) continue;
            for (const auto& [lab, words] : offer.byLab)
                cases += fmt::format("    {}:{}:{}) {} ;;\n", command.name, name, lab, bashOffer({words}));
            cases += fmt::format("    {}:{}:*) {} ;;\n", command.name, name, bashOffer(offer));
        }
    }
    return cases + fmt::format("    {}:*) {}flags='{}' ;;\n", command.name, positional, spaced(flags));
}

std::string zshQuoted(const std::string& text) {
    std::string result = "'";
    for (const char each : text) result += each == '\'' ? R"('\'')" : std::string(1, each);
    return result + "'";
}

std::string zshAction(const Offer& offer) {
    const std::string words = "(" + spaced(offer.words) + ")";
    if (offer.folders) return "_files -/";
    if (offer.files) return R"({_alternative "files:file:_files" "names:name:)" + words + R"("})";
    if (offer.words.empty()) return " ";
    return offer.words.front().ends_with('=') ? "{compadd -S \"\" " + spaced(offer.words) + "}" : words;
}

std::string zshArguments(const Syntax& command) {
    std::string text = "_arguments";
    for (const auto& option : command.options) {
        const std::string many = option.repeats() ? "*" : "";
        const std::string value = placeholderOf(option).empty()
                                      ? ""
                                      : ":" + placeholderOf(option) + ":" + zshAction(offerFor(option));
        if (option.isPositional()) text += " \\\n    " + zshQuoted(many + value);
        for (const std::string& name : spellingsOf(option)) {
            text += " \\\n    " +
                    zshQuoted(fmt::format("{}{}[{}]{}", many, name, escaped(option.help, "[]:"), value));
        }
    }
    return text;
}

std::string fishLine(const std::string& when, const Option& option, const Offer& offer) {
    std::string line = "complete -c lockstep -n '" + when + "'";
    for (const std::string& name : spellingsOf(option))
        line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!option.value.empty()) line += " -r";
    line += offer.files ? " -F" : " -f";
    if (offer.folders) line += " -a '(__fish_complete_directories)'";
    if (!offer.words.empty()) line += " -a '" + spaced(offer.words) + "'";
    return line + " -d '" + escaped(option.help, "\\'") + "'\n";
}

} // namespace

std::string bashCompletion(const Commands& commands) {
    std::string cases;
    for (const auto& command : commands) cases += bashCases(command);
    Words labs;
    for (const threads::Lab& lab : threads::allLabs()) labs.push_back(lab.name);
    return fmt::format(R"bash(# bash completion for lockstep, made by its build.
_lockstep() {{
    local typed=$2 before=$3 commands='{}' command='' lab='' word words='' flags='' paths=''
    ((COMP_CWORD > 1)) && [[ " $commands " == *" ${{COMP_WORDS[1]}} "* ]] && command=${{COMP_WORDS[1]}}
    for word in "${{COMP_WORDS[@]}}"; do
        [[ -z $lab && ' {} ' == *" $word "* ]] && lab=$word
    done
    case $command:$before:$lab in
{}    esac
    ((COMP_CWORD == 1)) && words="$commands ${{typed:+$words}}"
    [[ $typed == -* || -z $words$paths ]] && words=$flags paths=''
    [[ $before == = || ${{COMP_WORDS[COMP_CWORD]}} == = ]] && words='' paths=''

    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$typed"
        [[ -z $paths ]] || compgen "$paths" -- "$typed"
    )
    [[ -z $paths ]] || compopt -o filenames 2>/dev/null
    [[ ${{COMPREPLY[0]:-}} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}}
complete -F _lockstep lockstep
)bash",
                       spaced(namesOfCommands(commands)), spaced(labs), cases);
}

std::string zshCompletion(const Commands& commands) {
    std::string summaries;
    std::string cases;
    for (const auto& command : commands) {
        if (command.name.empty()) continue;
        summaries += "    " + zshQuoted(command.name + ":" + command.summary) + "\n";
        cases += command.name + ") shift words; ((CURRENT--)); " + zshArguments(command) + " ;;\n";
    }
    return fmt::format(R"zsh(#compdef lockstep
# zsh completion for lockstep, made by its build.
local -a subcommands=(
{})
local first=${{words[2]}}
if ((CURRENT == 2)); then
    _describe command subcommands
    first=
fi
case $first in
{}*) {} ;;
esac
)zsh",
                       summaries, cases, zshArguments(commands.front()));
}

std::string fishCompletion(const Commands& commands) {
    const std::string noCommand = "not __fish_seen_subcommand_from " + spaced(namesOfCommands(commands));
    std::string text = "# fish completion for lockstep, made by its build.\ncomplete -c lockstep -f\n";
    for (const auto& command : commands) {
        const bool window = command.name.empty();
        if (!window)
            text += fishLine("__fish_is_first_arg", {.name = command.name, .help = command.summary},
                             {{command.name}});
        for (const auto& option : command.options) {
            text += fishLine(window ? noCommand : "__fish_seen_subcommand_from " + command.name, option,
                             offerFor(option));
        }
    }
    return text;
}

} // namespace lockstep::manual
