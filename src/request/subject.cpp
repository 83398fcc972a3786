#include "request/subject.h"

#include <charconv>

#include "base/suggest.h"
#include "race/compiler/compile.h"
#include "race/scenario/built_ins.h"
#include "race/stepping/replay.h"
#include "threads/labs/labs.h"

namespace lockstep::course {
namespace {

constexpr double kMostSeconds = 30;

std::size_t choose(const std::string& option, const std::string& value, const auto& choices) {
    const auto found = std::ranges::find(choices, value);
    if (found == std::end(choices))
        throw InputError(option + " cannot be '" + value + "'. Choose from: " + threads::listOf(choices) +
                         ".");
    return static_cast<std::size_t>(found - std::begin(choices));
}

race::Document scenarioNamed(const std::string& name, const Reader& read) {
    if (const race::BuiltIn* scenario = race::findBuiltIn(name)) return scenario->document;
    const std::filesystem::path path(name);
    if (!path.has_extension()) {
        std::vector<std::string_view> known{"measure", "reports"};
        for (const threads::Lab& lab : threads::allLabs()) known.emplace_back(lab.name);
        for (const race::BuiltIn& scenario : race::builtIns()) known.emplace_back(scenario.name);
        throw InputError("There is no lab, page or built-in scenario '" + name + "'." +
                         didYouMean(name, known));
    }
    if (race::isLockstepFile(path)) return race::parseDocument(read(name), name);
    // Every include is taken now, so that nothing is read later or from elsewhere.
    race::Document document{.main = {path.filename(), read(name)}};
    document.includes = race::includedFiles(
        document.main.text, [&](const std::string& file) { return read(path.parent_path() / file); });
    return document;
}

Subject subjectNamed(const std::string& name, const Reader& read) {
    if (name == "measure" || name == "reports") return {.request = {.page = name}};
    if (std::ranges::count(threads::allLabs(), name, &threads::Lab::name) > 0)
        return {.kind = Subject::Kind::Lab, .request = {.page = name}};
    return {.kind = Subject::Kind::Scenario,
            .request = {.page = "lesson", .mode = "step"},
            .document = scenarioNamed(name, read)};
}

double secondsIn(const std::string& value) {
    double seconds = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), seconds);
    if (end == value.data() + value.size() && seconds >= 0.01 && seconds <= kMostSeconds) return seconds;
    throw InputError("--seconds takes a number from 0.01 to 30, not '" + value + "'.");
}

bool applyToLab(Subject& subject, const std::string& option, const std::string& value) {
    if (option == "--mode") {
        choose(option, value, std::array{"step", "slow", "full", "capture", "compare"});
        if (value == "compare" && !threads::findLab(subject.request.page).incident)
            throw InputError("Only an incident's lab has --mode compare.");
        subject.request.mode = value;
    } else if (option == "--variant") {
        subject.request.variant = value;
    } else if (option == "--threads") {
        subject.request.threads = value;
    } else if (option == "--set") {
        subject.request.settings.push_back(value);
    } else if (option == "--probe") {
        subject.bare = choose(option, value, std::array{"stats", "none"}) == 1;
    } else {
        return false;
    }
    return true;
}

bool applyToScenario(Subject& subject, const std::string& option, const std::string& value) {
    race::Document& document = subject.document;
    if (option == "--mode") {
        choose(option, value, std::array{"step", "outcomes"});
        subject.request.mode = value;
    } else if (option == "--model") {
        document.rules.model = static_cast<race::Model>(choose(option, value, std::array{"sc", "tso"}));
    } else if (option == "--races") {
        document.rules.races = true;
    } else if (option == "-D") {
        const auto [name, number] = race::parseDefine(value);
        document.defines[name] = number;
    } else if (option == "--schedule") {
        document.schedule = value;
        document.position.reset();
    } else if (option == "--fault") {
        subject.fault = static_cast<race::FaultKind>(choose(option, value, race::kFaultNames));
    } else {
        return false;
    }
    return true;
}

bool apply(Subject& subject, const std::string& option, const std::string& value) {
    if (option == "--seconds") return (subject.seconds = secondsIn(value)).has_value();
    if (subject.kind == Subject::Kind::Lab) return applyToLab(subject, option, value);
    if (subject.kind == Subject::Kind::Scenario) return applyToScenario(subject, option, value);
    if (option != "--variant" || subject.request.page != "reports") return false;
    if (!threads::findLab(value).incident)
        throw InputError("For the page reports, --variant names an incident's lab.");
    subject.request.variant = value;
    return true;
}

} // namespace

WindowRequest Subject::requestOn(const Host& host, int mostThreads) const {
    WindowRequest sized = request;
    const std::string text = request.threads.value_or("");
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (count < 1 || count > threads::kMaxThreads) return sized;
    if (std::string_view(end) == "x") count *= std::max(1, host.usableCpus());
    if (*end == '\0' || std::string_view(end) == "x")
        sized.threads = std::to_string(std::min(count, mostThreads));
    return sized;
}

threads::Config Subject::config(const Host& host) const {
    const WindowRequest sized = requestOn(host, threads::kMaxThreads);
    return threads::Config(threads::findLab(sized.page), host)
        .parseFlags(sized.variant, sized.threads, sized.settings);
}

std::shared_ptr<const race::Machine> Subject::machine() const {
    return std::make_shared<const race::Machine>(race::compile(document.sources(), document.defines),
                                                 document.rules);
}

Subject parseSubject(std::span<const std::string> words, std::string_view allowed, const Reader& read) {
    if (words.empty()) throw InputError("Name a lab, a scenario or a page here.");
    Subject subject = subjectNamed(words[0], read);
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::string& option = words[at];
        const bool known = (" " + std::string(allowed) + " ").find(" " + option + " ") != std::string::npos;
        if (!known)
            throw InputError("'" + option + "' is no option here. There are: " + std::string(allowed) + ".");
        if (option != "--races" && ++at == words.size()) throw InputError(option + " needs a value.");
        if (!apply(subject, option, words[at]))
            throw InputError(option + " does not apply to " + words[0] + ".");
    }
    if (subject.kind == Subject::Kind::Lab) (void)subject.config(Host{});
    if (subject.kind == Subject::Kind::Scenario) {
        race::Run run(subject.machine());
        const auto& warnings = run.machine().program().warnings;
        if (!warnings.empty()) throw InputError(warnings[0]);
        if (follow(run, parseSchedule(run.machine(), subject.document.schedule)) > 0)
            throw InputError("The run ends before the schedule does.");
    }
    return subject;
}

} // namespace lockstep::course
