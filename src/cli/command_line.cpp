#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "base/exit_status.h"
#include "base/input_error.h"
#include "base/log.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "labs/config.h"
#include "labs/labs.h"

namespace lockstep::cli {
namespace {

constexpr double kLongestWait = 3600;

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
        return checkedWindow();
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

    void addWindowOptions() {
        windowOptions_ = {
            app_.add_option("--page", window_.page, "The page to open: " + listOf(allLabs(), &Lab::name))
                ->type_name("NAME"),
            app_.add_option("--mode", window_.mode, "step, slow (the default), full, capture or compare")
                ->type_name("MODE"),
            app_.add_option("--theme", window_.theme, "light or dark")->type_name("THEME"),
            app_.add_option("--size", size_, "The window's size")->type_name("WxH"),
            app_.add_option("--screenshot", window_.screenshot, "Save a picture and exit; needs no display")
                ->type_name("OUT.png")};
        CLI::Option* screenshot = windowOptions_.back();
        windowOptions_.push_back(
            app_.add_option("--after", after_, "How long to run before the picture (default 1)")
                ->type_name("SECONDS")
                ->needs(screenshot));
        for (CLI::Option* option : addLabOptions(app_, window_)) windowOptions_.push_back(option);
    }

    void addRunCommand() {
        run_ = addCommand("run", "One run of a lab at full speed",
                          "lockstep run spinlock --variant mcs --threads 4 --set hold_ns=200");
        run_->add_option("LAB", runRequest_.lab, listOf(allLabs(), &Lab::name))->type_name("");
        addLabOptions(*run_, runRequest_);
        run_->add_option("--seconds", runRequest_.seconds, "How long to run (default 1)")->type_name("S");
        run_->add_option("--probe", runRequest_.probe, "none, stats (the default) or trace")
            ->type_name("PROBE");
        run_->add_flag("--lock-stat", runRequest_.lockStat, "Print the locks as /proc/lock_stat 0.4 does");
    }

    void rejectUnknownCommand(const std::vector<std::string>& arguments) {
        if (arguments.empty() || arguments.front().starts_with('-')) return;
        const auto commands = app_.get_subcommands([](const CLI::App*) { return true; });
        if (std::ranges::find(commands, arguments.front(), &CLI::App::get_name) != commands.end()) return;
        throw InputError("There is no command '" + arguments.front() +
                         "'. Choose from: " + listOf(commands, &CLI::App::get_name) + ".");
    }

    WindowRequest checkedWindow() {
        if (std::ranges::find(allLabs(), window_.page, &Lab::name) == allLabs().end()) {
            throw InputError("There is no page '" + window_.page +
                             "'. Choose from: " + listOf(allLabs(), &Lab::name) + ".");
        }
        Config config(findLab(window_.page), Host{});
        if (window_.threads) config.parseThreads(*window_.threads, WindowRequest::kMostThreads);
        config.parseFlags(window_.variant, std::nullopt, window_.settings);
        parseChoice("--mode", window_.mode, {"step", "slow", "full", "capture", "compare"});
        if (window_.mode == "compare" && !config.lab().incident)
            throw InputError("The " + window_.page +
                             " lab retells no incident, so it has no --mode compare.");
        if (!window_.theme.empty()) parseChoice("--theme", window_.theme, {"light", "dark"});
        if (after_) window_.afterSeconds = parseSeconds("--after", *after_, 0, kLongestWait);
        if (size_) {
            const Size size = parseSize(*size_);
            window_.width = size.width;
            window_.height = size.height;
        }
        return window_;
    }

    CLI::App app_{"Lockstep: Linux kernel concurrency, animated from real threads.", "lockstep"};
    CLI::App* host_ = nullptr;
    CLI::App* labs_ = nullptr;
    CLI::App* run_ = nullptr;
    std::vector<CLI::Option*> windowOptions_;
    RunRequest runRequest_;
    WindowRequest window_;
    std::optional<std::string> size_;
    std::optional<std::string> after_;
};

} // namespace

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
