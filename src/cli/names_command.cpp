#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/exit_status.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "race/compiler/kernel_names.h"

namespace lockstep::cli {
namespace {

using race::KernelName;

constexpr std::string_view kPreface = R"(# Kernel names

A [scenario](language.md) can use these without declaring them. Its own declaration of a name hides the one here.
`lockstep names` prints this page.

An `x` or a `var` is the variable itself, and a `*p` is its address. Each call is one step unless it says otherwise;
checks, helpers and the names that only give an address or a number take none. A spelling listed under "Also" takes
the same arguments. Each `atomic_` name but `atomic_dec_and_lock` has `atomic_long_` and `atomic64_` forms too.
)";

void printPage(std::ostream& out) {
    out << kPreface;
    const std::vector<KernelName>& names = race::kernelNames();
    std::string_view family;
    for (auto entry = names.begin(); entry != names.end();) {
        const KernelName& first = *entry++;
        if (first.listing == KernelName::Listing::Omitted) continue;
        std::vector<std::string> others;
        for (; entry != names.end() && entry->listing == KernelName::Listing::RowAbove; ++entry) {
            const bool extends = entry->name.starts_with(first.name + "_");
            others.push_back(
                fmt::format("`{}`", extends ? "…" + entry->name.substr(first.name.size()) : entry->name));
        }
        if (first.family != family)
            out << fmt::format("\n## {}\n\n| Name | What it does | Also |\n|---|---|---|\n", first.family);
        family = first.family;
        out << fmt::format("| `{}` | {} | {} |\n", first.synopsis(), first.help, fmt::join(others, " "));
    }
}

int listNames(bool json, std::ostream& out) {
    if (!json) {
        printPage(out);
        return kExitFine;
    }
    Json all = Json::array();
    for (const KernelName& entry : race::kernelNames()) {
        all.push_back({{"name", entry.name},
                       {"family", entry.family},
                       {"synopsis", entry.synopsis()},
                       {"help", entry.help}});
    }
    printJson({{"names", all}}, out);
    return kExitFine;
}

} // namespace

Command namesCommand() {
    return {{"names", "The kernel's names that a scenario can use", "lockstep names | grep rcu"}, listNames};
}

} // namespace lockstep::cli
