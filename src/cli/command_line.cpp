#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "base/exit_status.h"
#include "base/input_error.h"
#include "base/log.h"
#include "cli/commands.h"
#include "cli/description.h"
#include "cli/json_output.h"
#include "threads/labs/labs.h"

namespace lockstep::cli {
namespace {

// Values are taken as text and checked by us, so that every message lists the valid choices.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "lockstep " LOCKSTEP_VERSION);
        app_.require_subcommand(0, 1);
        app_.add_flag("--verbose")->description("Print the debug log too");
        addWindowOptions();
        host_ = addCommand("host", "Usable CPUs, topology and quota", "lockstep host --json");
        labs_ = addCommand("labs", "The labs, with their variants, settings and metrics", "lockstep labs");
        addRunCommand();
        addSweepCommand();
        addScenarioCommands();
        addReportCommand();
        addCourseCommands();
        app_.footer(
            "With no subcommand it opens the window.\nExample: lockstep --page rcu --screenshot rcu.png");
    }

    std::variant<int, WindowRequest> execute(std::vector<std::string> arguments, bool json,
                                             std::ostream& out) {
        rejectUnknownCommand(arguments);
        std::ranges::reverse(arguments); // as CLI11 wants them
        try {
            app_.parse(arguments);
        } catch (const CLI::Success& helpOrVersion) {
            return app_.exit(helpOrVersion, out, out);
        } catch (const CLI::ParseError& failure) {
            const auto chosen = app_.get_subcommands();
            const std::string command =
                chosen.empty() ? "lockstep" : "lockstep " + chosen.front()->get_name();
            throw InputError(std::string(failure.what()) + ". See '" + command + " --help'.");
        }
        if (host_->parsed()) return hostCommand(json, out);
        if (labs_->parsed()) return labsCommand(json, out);
        if (run_->parsed()) return runCommand(runRequest_, json, out);
        if (sweep_->parsed()) return sweepCommand(sweepFlags_, json, out);
        if (scenarios_->parsed()) return scenariosCommand(scenarioName_, json, out);
        if (names_->parsed()) return namesCommand(json, out);
        if (check_->parsed()) return checkCommand(checkRequest_, json, out);
        if (replay_->parsed()) return replayCommand(replayRequest_, json, out);
        if (report_->parsed()) return reportCommand(reportRequest_, json, out);
        if (stress_->parsed()) return stressCommand(stressRequest_, json, out);
        if (course_->parsed()) return courseCommand(courseRequest_, json, out);
        if (grade_->parsed()) return gradeCommand(gradeRequest_, json, out);
        return checkedWindow(window_);
    }

    [[nodiscard]] std::vector<CommandDescription> describe() const {
        std::vector commands{describeCommand(app_)};
        for (const CLI::App* command : app_.get_subcommands({}))
            commands.push_back(describeCommand(*command));
        return commands;
    }

private:
    CLI::App* addCommand(const std::string& name, const std::string& summary, const std::string& example) {
        CLI::App* command = app_.add_subcommand(name, summary);
        command->footer("Example: " + example);
        command->add_flag("--json")->description("Print one JSON object, for errors too");
        command->add_flag("--verbose")->description("Print the debug log too");
        for (CLI::Option* option : windowOptions_) command->excludes(option);
        return command;
    }

    template <class Request>
    static std::vector<CLI::Option*> addLabOptions(CLI::App& command, Request& request) {
        return {
            command
                .add_option("--variant", request.variant, "One of the lab's variants; see 'lockstep labs'")
                ->type_name("NAME"),
            command.add_option("--threads", request.threads, "How many threads; in the rcu lab, readers")
                ->type_name("N"),
            command.add_option("--set", request.settings, "Change a setting; may be repeated")
                ->type_name("KEY=VALUE")
                ->allow_extra_args(false)};
    }

    static CLI::Option* addDefines(CLI::App& command, std::vector<std::string>& defines) {
        return command.add_option("-D", defines, "Override a #define; may be repeated")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
    }

    template <class Flags>
    static std::vector<CLI::Option*> addScenarioOptions(CLI::App& command, Flags& flags) {
        return {command.add_option("--model", flags.model, "The memory model: sc (the default) or tso")
                    ->type_name("MODEL"),
                addDefines(command, flags.defines),
                command.add_flag("--races", flags.races, "Count a data race as a fault")};
    }

    void addWindowOptions() {
        WindowRequest& request = window_.request;
        windowOptions_ = {
            app_.add_option("FILE", request.file, "A scenario to open: a file, or a built-in's name")
                ->type_name(""),
            app_.add_option("--page", window_.page, "The page to open: " + listOfPages())->type_name("NAME"),
            app_.add_option("--mode", window_.mode,
                            "step, slow (the default), full, capture or compare; for a scenario, step, "
                            "outcomes or stress")
                ->type_name("MODE"),
            app_.add_option("--course", request.course, "Open a teacher's course")->type_name("FOLDER"),
            app_.add_option("--lesson", request.lesson, "Open a lesson or an exercise; see 'lockstep course'")
                ->type_name("NAME"),
            app_.add_option("--theme", request.theme, "light or dark")->type_name("THEME"),
            app_.add_option("--size", window_.size, "The window's size")->type_name("WxH"),
            app_.add_flag("--present", request.present, "Start full screen, in large type, as F11 does"),
            app_.add_option("--screenshot", request.screenshot, "Save a picture and exit; needs no display")
                ->type_name("OUT.png")};
        CLI::Option* screenshot = windowOptions_.back();
        windowOptions_.push_back(
            app_.add_option("--after", window_.after, "How long to run before the picture (default 1)")
                ->type_name("SECONDS")
                ->needs(screenshot));
        for (CLI::Option* option : addLabOptions(app_, request)) windowOptions_.push_back(option);
        for (CLI::Option* option : addScenarioOptions(app_, request)) windowOptions_.push_back(option);
        windowOptions_.push_back(
            app_.add_option("--schedule", request.schedule, "Open the scenario after these steps")
                ->type_name("TEXT"));
        windowOptions_.push_back(app_.add_option("--compare", request.compare,
                                                 "With --page reports, a report to compare FILE with")
                                     ->type_name("AFTER"));
    }

    void addRunCommand() {
        run_ = addCommand("run", "One run of a lab at full speed",
                          "lockstep run spinlock --variant mcs --threads 4 --set hold_ns=200");
        run_->add_option("LAB", runRequest_.lab, threads::listOf(threads::allLabs(), &threads::Lab::name))
            ->type_name("");
        addLabOptions(*run_, runRequest_);
        run_->add_option("--seconds", runRequest_.seconds, "How long to run (default 1)")->type_name("S");
        run_->add_option("--probe", runRequest_.probe, "none, stats (the default) or trace")
            ->type_name("PROBE");
        run_->add_flag("--lock-stat", runRequest_.lockStat, "Print the locks as /proc/lock_stat 0.4 does");
    }

    void addSweepCommand() {
        sweep_ = addCommand("sweep", "Many runs of a lab's variants, over threads or a setting",
                            "lockstep sweep spinlock --variants ticket,mcs --threads 1-8 -o mine.json");
        const auto add = [this](const char* name, auto& value, const char* type, const std::string& help) {
            return sweep_->add_option(name, value, help)->type_name(type);
        };
        SweepFlags& flags = sweepFlags_;
        threads::SweepRequest& request = flags.request;
        const std::array measuring{
            add("LAB", flags.lab, "", threads::listOf(threads::allLabs(), &threads::Lab::name)),
            add("--variants", request.variants, "A,B", "Which variants (default all)"),
            add("--threads", request.threads, "LIST", "Such as 1-8 or 1,2,4 (default 1 to the usable CPUs)"),
            sweep_->add_flag("--oversubscribe", request.oversubscribe, "Go on to 2 and 4 times the CPUs"),
            add("--over", request.over, "KEY[=LIST]", "Make this setting the axis, instead of threads"),
            add("--set", request.settings, "KEY=VALUE", "Change a setting; may be repeated")
                ->allow_extra_args(false),
            add("--placement", request.placement, "HOW", "spread (the default), packed or unpinned"),
            add("--probe", request.probe, "PROBE", "stats (the default), or none, which times no waits"),
            add("--repeats", request.repeats, "R", "Runs of each variant at each value (default 21)"),
            add("--seconds", request.seconds, "S", "The length of one run (default 0.06)"),
            sweep_->add_flag("--plan", flags.planOnly, "Say what would run and for how long, and stop"),
            add("-o,--output", flags.output, "FILE", "Save the results as JSON")};
        CLI::Option* open = add("--open", flags.open, "FILE", "Show saved results instead of measuring");
        for (CLI::Option* option : measuring) open->excludes(option);
        sweep_->add_flag("--csv", flags.csv, "Print a row for each run")->excludes("--json");
        add("--plot", flags.plot, "FILE", "Draw the curves as .png, .svg or .pdf")->excludes("--plan");
        add("--metric", flags.metric, "KEY", "What the table and the plot show (default ops_per_second)");
        add("--against", flags.against, "VARIANT", "What the table compares the others with");
    }

    void addScenarioCommands() {
        scenarios_ = addCommand("scenarios", "The built-in scenarios",
                                "lockstep scenarios lost-update/broken > mine.c");
        scenarios_->add_option("NAME", scenarioName_, "Print this one's source instead")->type_name("");

        names_ =
            addCommand("names", "The kernel's names that a scenario can use", "lockstep names | grep rcu");

        check_ = addCommand("check", "Search every interleaving of a scenario or a litmus test",
                            "lockstep check credcache/v2-null -D LOOKUPS=3 --model tso");
        check_->add_option("FILE", checkRequest_.files, "Files, or built-ins' names")->type_name("");
        addScenarioOptions(*check_, checkRequest_.flags);
        check_
            ->add_option("--max-states", checkRequest_.maxStates,
                         "Stop after this many states (default 50000000)")
            ->type_name("N");
        check_->add_option("--max-memory", checkRequest_.maxMemory, "Or at this much memory (default 1024)")
            ->type_name("MIB");
        check_
            ->add_option("--timeout", checkRequest_.timeout, "Or after this long, for each file (default 60)")
            ->type_name("S");

        replay_ = addCommand("replay", "Print one run of a scenario, step by step",
                             "lockstep replay lost-update/broken --schedule 'worker0 worker1*2 worker0'");
        replay_->add_option("FILE", replayRequest_.file, "A file, or a built-in's name")->type_name("");
        replay_
            ->add_option("--schedule", replayRequest_.schedule, "Actors' names in order; name*3 repeats one")
            ->type_name("TEXT");
        addScenarioOptions(*replay_, replayRequest_.flags);

        stress_ = addCommand("stress", "Run a scenario or a litmus test over and over on this machine's CPUs",
                             "lockstep stress litmus/sb --seconds 5");
        stress_->add_option("FILE", stressRequest_.file, "A file, or a built-in's name")->type_name("");
        stress_->add_option("--seconds", stressRequest_.seconds, "How long to run (default 3)")
            ->type_name("S");
        addDefines(*stress_, stressRequest_.flags.defines);
    }

    void addReportCommand() {
        report_ = addCommand("report", "Read lock_stat, perf, vmstat or fio output, or compare two",
                             "vmstat 1 5 | lockstep report -");
        report_->add_option("FILE", reportRequest_.file, "The report; - is standard input")->type_name("");
        report_->add_option("AFTER", reportRequest_.after, "A second one, to compare it with")->type_name("");
        report_
            ->add_option("--format", reportRequest_.format,
                         "If the text holds several: lock_stat, perf_report, perf_lock, vmstat or fio")
            ->type_name("NAME");
    }

    void addCourseCommands() {
        course_ = addCommand("course", "List a course's lessons and exercises, and its mistakes",
                             "lockstep course my-course --verify");
        course_
            ->add_option("FOLDER", courseRequest_.folder, "A teacher's course; by default the built-in one")
            ->type_name("");
        course_->add_flag("--verify", courseRequest_.verify,
                          "Also check its ticked answers and its exercises");

        grade_ = addCommand("grade", "Judge submissions to an exercise",
                            "lockstep grade fix-1-deposit handed-in/*.c --csv");
        grade_
            ->add_option("EXERCISE", gradeRequest_.exercise,
                         "A name from 'lockstep course', or an exercise's .md file")
            ->type_name("");
        grade_->add_option("FILE", gradeRequest_.files, "Sources, schedules or .lockstep files")
            ->type_name("");
        grade_->add_option("--timeout", gradeRequest_.timeout, "How long to spend on each (default 20)")
            ->type_name("S");
        grade_->add_flag("--csv", gradeRequest_.csv, "Print a row of CSV for each");
    }

    void rejectUnknownCommand(const std::vector<std::string>& arguments) {
        if (arguments.empty() || arguments.front().starts_with('-')) return;
        if (arguments.front().find_first_of("./") != std::string::npos) return; // a scenario
        const auto commands = app_.get_subcommands([](const CLI::App*) { return true; });
        if (std::ranges::find(commands, arguments.front(), &CLI::App::get_name) != commands.end()) return;
        throw InputError("There is no command '" + arguments.front() +
                         "'. Choose from: " + threads::listOf(commands, &CLI::App::get_name) + ".");
    }

    CLI::App app_{"Lockstep: Linux kernel concurrency, animated from real threads.", "lockstep"};
    CLI::App* host_ = nullptr;
    CLI::App* labs_ = nullptr;
    CLI::App* run_ = nullptr;
    CLI::App* sweep_ = nullptr;
    CLI::App* scenarios_ = nullptr;
    CLI::App* names_ = nullptr;
    CLI::App* check_ = nullptr;
    CLI::App* replay_ = nullptr;
    CLI::App* report_ = nullptr;
    CLI::App* stress_ = nullptr;
    CLI::App* course_ = nullptr;
    CLI::App* grade_ = nullptr;
    std::vector<CLI::Option*> windowOptions_;
    RunRequest runRequest_;
    SweepFlags sweepFlags_;
    std::optional<std::string> scenarioName_;
    CheckRequest checkRequest_;
    ReplayRequest replayRequest_;
    ReportRequest reportRequest_;
    StressRequest stressRequest_;
    CourseRequest courseRequest_;
    GradeRequest gradeRequest_;
    WindowFlags window_;
};

} // namespace

std::vector<CommandDescription> describeCommands() {
    return CommandLine().describe();
}

std::variant<int, WindowRequest> dispatch(const std::vector<std::string>& arguments, std::ostream& out) {
    // Looked for by hand, because they also govern how a failure to parse is reported.
    const auto given = [&arguments](std::string_view flag) {
        return std::ranges::find(arguments, flag) != arguments.end();
    };
    const bool json = given("--json");
    log::open(log::defaultFile(), given("--verbose"));
    try {
        return CommandLine().execute(arguments, json, out);
    } catch (const std::runtime_error& failure) {
        log::error(failure.what());
        if (json) printJson({{"error", failure.what()}}, out);
        return kExitBadInput;
    }
}

} // namespace lockstep::cli
