#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "request/window_request.h"
#include "threads/sweep/plan.h"

// The subcommands. Each prints to `out`, returns the exit status, and throws InputError.
namespace lockstep::cli {

int hostCommand(bool json, std::ostream& out);
int labsCommand(bool json, std::ostream& out);

struct RunRequest {
    std::optional<std::string> lab;
    std::optional<std::string> variant;
    std::optional<std::string> threads;
    std::vector<std::string> settings;
    std::string seconds = "1";
    std::string probe = "stats";
    bool lockStat = false;
};

int runCommand(const RunRequest& request, bool json, std::ostream& out);

struct SweepFlags {
    std::optional<std::string> lab;
    threads::SweepRequest request;
    std::vector<std::string> open; // saved results, instead of a lab
    std::optional<std::string> output;
    std::optional<std::string> plot;
    std::string metric = "ops_per_second";
    std::optional<std::string> against;
    bool csv = false;
    bool planOnly = false;
};

// With --plot it leaves the drawing to the window's code.
std::variant<int, WindowRequest> sweepCommand(SweepFlags flags, bool json, std::ostream& out);

// Lists the built-in scenarios, or prints one.
int scenariosCommand(const std::optional<std::string>& name, bool json, std::ostream& out);

// The kernel's names that a scenario can use, as docs/kernel-names.md has them.
int namesCommand(bool json, std::ostream& out);

struct ScenarioFlags {
    std::optional<std::string> model;
    std::vector<std::string> defines;
    bool races = false;
};

struct CheckRequest {
    std::vector<std::string> files;
    ScenarioFlags flags;
    std::optional<std::string> maxStates;
    std::optional<std::string> maxMemory;
    std::optional<std::string> timeout;
};

int checkCommand(const CheckRequest& request, bool json, std::ostream& out);

struct ReplayRequest {
    std::optional<std::string> file;
    ScenarioFlags flags;
    std::optional<std::string> schedule;
};

int replayCommand(const ReplayRequest& request, bool json, std::ostream& out);

struct ReportRequest {
    std::optional<std::string> file;
    std::optional<std::string> after;
    std::optional<std::string> format;
};

int reportCommand(const ReportRequest& request, bool json, std::ostream& out);

struct StressRequest {
    std::optional<std::string> file;
    ScenarioFlags flags;
    std::string seconds = "3";
};

int stressCommand(const StressRequest& request, bool json, std::ostream& out);

struct CourseRequest {
    std::optional<std::string> folder;
    bool verify = false;
};

int courseCommand(const CourseRequest& request, bool json, std::ostream& out);

struct GradeRequest {
    std::optional<std::string> exercise;
    std::vector<std::string> files;
    std::string timeout = "20";
    bool csv = false;
};

int gradeCommand(const GradeRequest& request, bool json, std::ostream& out);

// What the window's options hold before they have been checked.
struct WindowFlags {
    WindowRequest request;
    std::optional<std::string> page;
    std::optional<std::string> mode;
    std::optional<std::string> size;
    std::optional<std::string> after;
};

std::string listOfPages();
WindowRequest checkedWindow(WindowFlags flags);

} // namespace lockstep::cli
