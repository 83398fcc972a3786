#include <algorithm>

#include "base/text_file.h"
#include "cli/arguments.h"
#include "cli/scenario_input.h"
#include "course/course.h"
#include "race/scenario/built_ins.h"
#include "race/stepping/replay.h"
#include "threads/lab/config.h"
#include "threads/labs/labs.h"
#include "threads/sweep/results_file.h"

namespace lockstep::cli {
namespace {

constexpr double kLongestWait = 3600;

void checkLabPage(const WindowRequest& request) {
    if (std::ranges::find(threads::allLabs(), request.page, &threads::Lab::name) == threads::allLabs().end())
        throw InputError("There is no page '" + request.page + "'. Choose from: " + listOfPages() + ".");
    if (request.file || request.model || request.schedule || request.races || !request.defines.empty())
        throw InputError("FILE, --model, -D, --races and --schedule are for the pages trond and scenarios.");
    threads::Config config(threads::findLab(request.page), Host{});
    if (request.threads) config.parseThreads(*request.threads, WindowRequest::kMostThreads);
    config.parseFlags(request.variant, std::nullopt, request.settings);
    parseChoice("--mode", request.mode, {"step", "slow", "full", "capture", "compare"});
    if (request.mode == "compare" && !config.lab().incident)
        throw InputError("The " + request.page + " lab retells no incident, so it has no --mode compare.");
}

void checkRacePage(WindowRequest& request, bool hasMode) {
    const bool trond = request.page == "trond";
    if (hasMode) parseChoice("--mode", request.mode, {"step", "outcomes", "stress"});
    if (request.threads || !request.settings.empty() || (request.variant && !trond))
        throw InputError("--threads, --set and --variant are for the labs. A scenario takes -D NAME=VALUE.");
    if (trond && request.file) throw InputError("A file opens on the page scenarios, not trond.");
    if (request.variant) request.file = "credcache/" + *request.variant;
    const ScenarioFlags flags{request.model, request.defines, request.races};
    checkFlags(flags);
    if (!request.file && request.schedule)
        throw InputError("--schedule needs a scenario: FILE, or --variant for the page trond.");
    if (!request.file) return;
    // A mistake in the text is for the editor to show, unless there is a schedule to follow.
    const race::Document document = openWith(*request.file, flags);
    if (!request.schedule) return;
    race::Run run(machineFor(document));
    follow(run, parseSchedule(run.machine(), *request.schedule));
}

void checkMeasurePage(const WindowRequest& request, bool hasMode) {
    if (hasMode || request.variant || request.threads || !request.settings.empty() || request.model ||
        request.schedule || request.races || !request.defines.empty())
        throw InputError("The page measure takes only a FILE of saved results. See 'lockstep sweep --help'.");
    if (request.file)
        threads::parseResults(readFile(*request.file, threads::kMostResultsBytes), *request.file);
}

void checkReportsPage(const WindowRequest& request, bool hasMode) {
    if (hasMode || request.threads || !request.settings.empty() || request.model || request.schedule ||
        request.races || !request.defines.empty())
        throw InputError(
            "The page reports takes FILE and --compare FILE, or --variant with an incident's name.");
    if (request.compare && !request.file) throw InputError("--compare needs a first report: FILE.");
    if (request.variant && (request.file || !threads::findLab(*request.variant).incident))
        throw InputError(
            "On the page reports, --variant names an incident's lab, and takes the place of FILE.");
}

void checkCoursePage(const WindowRequest& request, bool hasMode) {
    if (hasMode || request.file || request.variant || request.threads || !request.settings.empty() ||
        request.model || request.schedule || request.races || !request.defines.empty())
        throw InputError("The page course takes only --course FOLDER and --lesson NAME.");
    if (!request.course && !request.lesson) return;
    const course::Course course =
        request.course ? course::readCourse(*request.course) : course::builtInCourse();
    if (!request.lesson || course.findExercise(*request.lesson) != nullptr) return;
    if (std::ranges::count(course.lessons, *request.lesson, &course::Lesson::name) == 0)
        throw InputError("There is no lesson '" + *request.lesson +
                         "'. Choose from: " + threads::listOf(course.lessons, &course::Lesson::name) +
                         ". 'lockstep course' also lists the exercises, and any file that has a mistake.");
}

} // namespace

std::string listOfPages() {
    return threads::listOf(threads::allLabs(), &threads::Lab::name) +
           ", trond, scenarios, measure, reports, course";
}

WindowRequest checkedWindow(WindowFlags flags) {
    WindowRequest& request = flags.request;
    const bool studies = request.course || request.lesson;
    if (studies) request.page = "course";
    request.page = flags.page.value_or(request.file && !studies ? "scenarios" : request.page);
    if (studies && request.page != "course")
        throw InputError("--course and --lesson are for the page course.");
    request.mode = flags.mode.value_or(request.mode);
    if (request.page == "trond" || request.page == "scenarios") {
        checkRacePage(request, flags.mode.has_value());
    } else if (request.page == "measure") {
        checkMeasurePage(request, flags.mode.has_value());
    } else if (request.page == "reports") {
        checkReportsPage(request, flags.mode.has_value());
    } else if (request.page == "course") {
        checkCoursePage(request, flags.mode.has_value());
    } else {
        checkLabPage(request);
    }
    if (request.compare && request.page != "reports") throw InputError("--compare is for the page reports.");
    if (!request.theme.empty()) parseChoice("--theme", request.theme, {"light", "dark"});
    if (flags.after) request.afterSeconds = parseSeconds("--after", *flags.after, 0, kLongestWait);
    if (flags.size) {
        const Size size = parseSize(*flags.size);
        request.width = size.width;
        request.height = size.height;
    }
    return request;
}

} // namespace lockstep::cli
