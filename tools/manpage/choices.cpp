#include <algorithm>

#include "manpage/manual.h"
#include "race/scenario/built_ins.h"
#include "threads/labs/labs.h"

namespace lockstep::manual {
namespace {

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

void addOnce(Words& words, const std::string& word) {
    if (std::ranges::find(words, word) == words.end()) words.push_back(word);
}

// The lone words of a list such as "The memory model: sc (the default) or tso".
Words listedIn(std::string help) {
    for (const std::string_view joint : {" (the default)", " or "}) {
        for (auto at = help.find(joint); at != std::string::npos; at = help.find(joint))
            help.replace(at, joint.size(), ", ");
    }
    Words words;
    for (std::size_t from = 0; from < help.size();) {
        const std::size_t end = std::min(help.find_first_of(",;:", from), help.size());
        std::string piece = help.substr(from, end - from);
        piece.erase(0, piece.find_first_not_of(' '));
        if (!piece.empty() && piece.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string::npos)
            addOnce(words, piece);
        from = end + 1;
    }
    return words.size() > 1 ? words : Words();
}

Words inLab(const threads::Lab& lab, std::string_view option) {
    Words words;
    if (option == "--variant" || option == "--variants" || option == "--against") {
        for (const threads::Variant& variant : lab.variants) words.push_back(variant.name);
    } else if (option == "--set" || option == "--over") {
        for (const threads::Setting& setting : lab.settings)
            words.push_back(setting.key + (option == "--set" ? "=" : ""));
    } else if (option == "--metric") {
        for (const threads::Metric& metric : lab.metrics) words.push_back(metric.key);
    }
    return words;
}

} // namespace

Choices choicesFor(const cli::CommandDescription& command, const cli::OptionDescription& option) {
    Choices choices;
    const std::string& value = option.value;
    choices.folders = value == "FOLDER";
    choices.files = value == "FILE" || value == "AFTER" || value == "EXERCISE" || value.starts_with("OUT.");
    if (mentions(option.help, "built-in's name") || mentions(option.help, "built-ins' names") ||
        (command.name == "scenarios" && option.names.empty())) {
        for (const race::BuiltIn& scenario : race::builtIns()) choices.words.push_back(scenario.name);
    }
    for (const threads::Lab& lab : threads::allLabs()) {
        const Words words = inLab(lab, option.names.empty() ? "" : option.names.back());
        if (!words.empty()) choices.byLab[lab.name] = words;
        for (const std::string& word : words) addOnce(choices.words, word);
    }
    if (choices.words.empty() && !choices.files && !value.empty()) choices.words = listedIn(option.help);
    return choices;
}

} // namespace lockstep::manual
