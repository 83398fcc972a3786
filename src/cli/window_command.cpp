#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/input_error.h"
#include "base/parse.h"
#include "cli/commands.h"
#include "course/course.h"

namespace lockstep::cli {
namespace {

constexpr double kLongestWait = 3600;
constexpr std::array<std::string_view, 2> kThemes{"light", "dark"};

struct WindowOptions {
    request::PageOptions page;
    request::Window window; // for the options that need no conversion
    std::optional<std::string> size;
    std::optional<std::string> after;
};

request::Syntax declareWindow(WindowOptions& given) {
    const request::Words themes = request::namesIn(kThemes);
    const request::Options own{
        {"--theme", "THEME", request::alternatives(themes), &given.window.theme, request::oneOf(themes)},
        {"--size", "WxH", "The window's size", &given.size},
        {"--present", "", "Start full screen, in large type, as F11 does", &given.window.present},
        {"--screenshot", "OUT.png", "Save a picture and exit; needs no display", &given.window.screenshot,
         request::anyFile()},
        {.name = "--after",
         .value = "SECONDS",
         .help = "How long to run before the picture (default 1)",
         .target = &given.after,
         .needs = "--screenshot"}};
    // The help lists them after those that choose a page, and before those that set one up.
    request::Options options = given.page.declare();
    options.insert(std::ranges::find(options, "--variant", &request::Option::name), own.begin(), own.end());
    return {.name = "lockstep",
            .summary = "Lockstep: Linux kernel concurrency, animated from real threads.",
            .example = "lockstep --page rcu --screenshot rcu.png",
            .options = options,
            .remark = "With no subcommand it opens the window."};
}

void readSize(std::string_view text, request::Window& window) {
    struct Size {
        int width;
        int height;
    };
    constexpr Size kLeast{640, 400};
    constexpr Size kMost{7680, 4320};
    const auto cross = text.find_first_of("xX");
    if (cross != std::string_view::npos && readWhole(text.substr(0, cross), window.width) &&
        readWhole(text.substr(cross + 1), window.height) && window.width >= kLeast.width &&
        window.width <= kMost.width && window.height >= kLeast.height && window.height <= kMost.height) {
        return;
    }
    throw InputError(fmt::format("--size cannot be '{}'. Give WIDTHxHEIGHT, from {}x{} to {}x{}.", text,
                                 kLeast.width, kLeast.height, kMost.width, kMost.height));
}

// The table of pages lies below the course, so it cannot check this itself.
void checkLessonExists(const request::CoursePage& page) {
    if (!page.folder && !page.lesson) return;
    const course::Course course = page.folder ? course::readCourse(*page.folder) : course::builtInCourse();
    if (!page.lesson || course.findExercise(*page.lesson) != nullptr) return;
    if (std::ranges::count(course.lessons, *page.lesson, &course::Lesson::name) == 0)
        throw InputError("There is no lesson '" + *page.lesson +
                         "'. Choose from: " + threads::listOf(course.lessons, &course::Lesson::name) +
                         ". 'lockstep course' also lists the exercises, and any file that has a mistake.");
}

request::Window readWindow(const WindowOptions& given, bool /*json*/, std::ostream& /*out*/) {
    request::Window window = given.window;
    window.page = readPage(given.page);
    if (const auto* page = std::get_if<request::CoursePage>(&window.page)) checkLessonExists(*page);
    if (!window.theme.empty()) parseChoice("--theme", window.theme, kThemes);
    if (given.after) window.afterSeconds = parseSeconds("--after", *given.after, 0, kLongestWait);
    if (given.size) readSize(*given.size, window);
    return window;
}

} // namespace

Command windowCommand() {
    return commandOf(declareWindow, readWindow);
}

} // namespace lockstep::cli
