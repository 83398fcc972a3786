#include "race/scenario/built_ins.h"

#include <algorithm>
#include <sstream>

#include "base/suggest.h"
#include "base/text.h"

namespace lockstep::race {
namespace {

const std::map<std::string, std::string>& embeddedFiles() {
    static const std::map<std::string, std::string> kFiles{
#include "scenarios.inc"
    };
    return kFiles;
}

// "sc tso -D N=1 --races: leak deadlock"
void addExpectations(const std::string& line, std::vector<Expectation>& all) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) return;
    Expectation expected;
    std::istringstream verdict(line.substr(colon + 1));
    for (std::string word; verdict >> word;) {
        if (word == "Never" || word == "Sometimes" || word == "Always") {
            expected.observation = word;
        } else if (word != "holds") {
            expected.faults.push_back(word);
        }
    }
    std::ranges::sort(expected.faults);
    std::vector<Model> models;
    std::istringstream conditions(line.substr(0, colon));
    for (std::string word; conditions >> word;) {
        if (const std::optional<Model> model = findModel(word)) models.push_back(*model);
        expected.rules.races = expected.rules.races || word == "--races";
        if (word == "-D" && conditions >> word) expected.defines.insert(parseDefine(word));
    }
    for (const Model model : models) {
        expected.rules.model = model;
        all.push_back(expected);
    }
}

BuiltIn load(const std::string& family, const std::string& variant) {
    const std::string name = family + "/" + variant;
    const std::string& source = embeddedFiles().at(name + (family == "litmus" ? ".litmus" : ".c"));
    BuiltIn scenario{name, family, variant, headingOf(source), {.main = {name, source}}};
    for (const auto& [path, text] : embeddedFiles()) {
        if (path.starts_with(family + "/") && path.ends_with(".h"))
            scenario.document.includes[path.substr(family.size() + 1)] = text;
    }
    scenario.document.includes = includedFiles(scenario.document);
    return scenario;
}

} // namespace

std::pair<std::string, std::string> parseDefine(const std::string& text) {
    const std::size_t equals = text.find('=');
    return {text.substr(0, equals), equals == std::string::npos ? "1" : text.substr(equals + 1)};
}

Heading headingOf(std::string_view source) {
    Heading heading;
    const std::string plain = withPlainSpaces(std::string(source));
    source = trim(plain);
    // A litmus test's comment lies between its name and its initial state.
    if (source.starts_with("C "))
        source.remove_prefix(std::min({source.find("(*"), source.find('{'), source.size()}));
    if (!source.starts_with("/*") && !source.starts_with("(*")) return heading;
    std::istringstream lines(
        std::string(source.substr(2, source.find(source[0] == '/' ? "*/" : "*)", 2) - 2)));
    for (std::string raw; std::getline(lines, raw);) {
        const std::string line(trim(raw, '*'));
        if (line.starts_with("Result:")) continue;
        if (line.starts_with("Expect ")) {
            addExpectations(line, heading.expectations);
        } else if (heading.title.empty()) {
            heading.title = line;
        } else if (!line.empty()) {
            heading.summary += (heading.summary.empty() ? "" : " ") + line;
        }
    }
    return heading;
}

const std::vector<BuiltIn>& builtIns() {
    static const std::vector<BuiltIn> kAll = [] {
        std::vector<BuiltIn> all;
        std::istringstream index(embeddedFiles().at("index.txt"));
        std::string family;
        for (std::string word; index >> word;) {
            if (word.ends_with(':')) {
                family = word.substr(0, word.size() - 1);
            } else {
                all.push_back(load(family, word));
            }
        }
        return all;
    }();
    return kAll;
}

const BuiltIn* findBuiltIn(std::string_view name) {
    const auto found = std::ranges::find(builtIns(), name, &BuiltIn::name);
    return found == builtIns().end() ? nullptr : &*found;
}

Document openDocument(const std::string& pathOrName) {
    std::error_code failure;
    const bool exists = std::filesystem::exists(pathOrName, failure);
    if (exists || failure || std::filesystem::path(pathOrName).has_extension())
        return readDocument(pathOrName);
    if (const BuiltIn* scenario = findBuiltIn(pathOrName)) return scenario->document;
    std::vector<std::string_view> names;
    for (const BuiltIn& scenario : builtIns()) names.emplace_back(scenario.name);
    throw InputError("There is no file or built-in scenario '" + pathOrName + "'." +
                     didYouMean(pathOrName, names) + " 'lockstep scenarios' lists the built-in ones.");
}

} // namespace lockstep::race
