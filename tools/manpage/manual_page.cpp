#include <fmt/format.h>
#include <fmt/ranges.h>

#include "manpage/manual.h"

namespace lockstep::manual {
namespace {

constexpr std::string_view kOpening = R"(.TH LOCKSTEP 1 "" "Lockstep )" LOCKSTEP_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
lockstep \- learn Linux kernel concurrency from real threads and modelled races
.SH SYNOPSIS
)";

constexpr std::string_view kDescription = R"(.SH DESCRIPTION
Lockstep animates real threads as they queue on spinlocks, drift from a per-CPU counter's exact sum, and wait out RCU
grace periods, and measures them at full speed.
It also steps through small concurrent programs, called scenarios, and searches all their interleavings.
.PP
With no subcommand it opens the window, where F1 lists the keys.
No subcommand needs a display.
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
.TP
.B 0
Fine, or the scenario holds.
.TP
.B 1
A fault or a broken invariant was found.
.TP
.B 2
Bad arguments or input, or no display for the window.
.TP
.B 3
A limit cut the search or the run off before any fault was found.
.PP
With several inputs each is tried, and the highest status wins.
.SH FILES
.TP
.I $XDG_STATE_HOME/lockstep/
The log, the window's size, theme and zoom, and the editor's recent files and unsaved text.
By default it is under
.IR \(ti/.local/state .
.SH SEE ALSO
The full manual starts at
.IR /usr/share/doc/lockstep/README.md .
)";

std::string roff(std::string_view text) {
    std::string result = "\\&"; // or a leading full stop would start a request
    for (const char each : escaped(text, "\\-")) result += each == '\'' ? "\\(aq" : std::string(1, each);
    return result;
}

std::string valueOf(const Option& option) {
    return "\\fI" + roff(placeholderOf(option)) + "\\fR" +
           (option.repeats() && option.isPositional() ? "..." : "");
}

std::string synopsis(const Syntax& command) {
    std::string line = "\\fBlockstep" + (command.name.empty() ? "" : " " + roff(command.name)) + "\\fR";
    for (const auto& option : command.options) {
        if (option.isPositional()) line += " [" + valueOf(option) + "]";
    }
    return line + " [\\fIOPTION\\fR]...\n";
}

std::string details(const Syntax& command) {
    std::string text;
    for (const auto& option : command.options) {
        Words names;
        for (const std::string& name : spellingsOf(option)) names.push_back("\\fB" + roff(name) + "\\fR");
        text += fmt::format(".TP\n{}{}{}\n{}\n", fmt::join(names, ", "), names.empty() ? "" : " ",
                            placeholderOf(option).empty() ? "" : valueOf(option), roff(option.help));
    }
    return text + ".PP\nExample:\n.RS\n" + roff(command.example) + "\n.RE\n";
}

} // namespace

std::string manualPage(const Commands& commands) {
    std::string page(kOpening);
    for (const auto& command : commands) page += synopsis(command) + ".br\n";
    page += std::string(kDescription) + ".SH OPTIONS\n" + details(commands.front()) + ".SH COMMANDS\n";
    for (const auto& command : commands) {
        if (command.name.empty()) continue;
        page += ".SS lockstep " + command.name + "\n" + roff(command.summary) + ".\n" + details(command);
    }
    return page + std::string(kClosing);
}

} // namespace lockstep::manual
