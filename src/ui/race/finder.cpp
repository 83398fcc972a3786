#include "ui/race/finder.h"

#include <map>

#include "base/units.h"
#include "race/stepping/explanation.h"
#include "request/scenario_runs.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

constexpr double kSearchSeconds = 24 * 3600; // the user can cancel
constexpr race::SearchLimits kHint{.seconds = 5, .bytes = std::size_t{256} << 20};

std::string statesOf(std::uint64_t count) {
    return plural(static_cast<std::int64_t>(count), "state");
}

std::string hintFrom(const race::Machine& machine, const std::vector<race::Lead>& leads) {
    std::map<race::FaultKind, std::vector<std::string>> byKind;
    std::vector<std::string> safe;
    std::vector<std::string> unknown;
    for (const auto& [actor, found] : leads) {
        const std::string& name = machine.actor(actor).name;
        for (const race::Finding& fault : found.faults)
            byKind[fault.kind].push_back(name + " (" + plural(std::ssize(fault.schedule), "step") + ")");
        if (found.faults.empty()) (found.limits.empty() ? safe : unknown).push_back(name);
    }
    if (byKind.empty() && unknown.empty()) return "No fault is possible from here.";
    std::string text;
    for (const auto& [kind, actors] : byKind)
        text += "To " + std::string(nameOf(kind)) + ": " + race::joined(actors) + ". ";
    if (!safe.empty()) text += "No fault is possible after a step of " + race::joined(safe) + ". ";
    if (!unknown.empty()) text += "Too much to search after " + race::joined(unknown) + ".";
    return (byKind.empty() ? "" : "Who can still lead to a fault? ") + text;
}

} // namespace

Finder::Finder(Stepper& stepper, QObject* parent) : QObject(parent), stepper_(stepper) {
    progress_.setInterval(200);
    connect(&progress_, &QTimer::timeout, this, &Finder::showProgress);
    connect(&stepper, &Stepper::moved, this, &Finder::askForHint);
}

void Finder::find() {
    if (!stepper_.loaded()) return;
    forget();
    search_.start(
        [machine = stepper_.machine()](race::SearchMonitor& watch) {
            return request::check(*machine, {.seconds = kSearchSeconds, .watch = &watch});
        },
        [this](const race::Findings& found) { report(found); },
        [this](const QString& why) {
            progress_.stop();
            verdict_ = qs(nameOf(race::Verdict::Incomplete));
            headline_ = tr("The search failed");
            detail_ = why;
            emit changed();
        });
    progress_.start();
    showProgress();
}

void Finder::showProgress() {
    headline_ = "Searching…";
    detail_ = qs(statesOf(search_.progress()->states) + " so far, up to " +
                 plural(search_.progress()->depth, "step") + " deep.");
    emit changed();
}

void Finder::report(const race::Findings& found) {
    progress_.stop();
    const race::Model model = stepper_.machine()->rules().model;
    findings_ = found.faults;
    verdict_ = qs(nameOf(found.verdict()));
    headline_ = verdict_.left(1).toUpper() + verdict_.mid(1) + " under " + qs(nameOf(model));
    for (const race::Finding& fault : findings_)
        faultLabels_ << qs(std::string(nameOf(fault.kind)) + " · " +
                           plural(std::ssize(fault.schedule), "step"));
    const std::string reach =
        found.limits.empty()
            ? "Every interleaving was covered, in " + statesOf(found.states) + ". "
            : "Cut off by " + describe(found.limits) + " after " + statesOf(found.states) +
                  (findings_.empty() ? ", so faults may exist. " : ", so other faults may exist. ");
    detail_ = qs(reach) + qs(caveatOf(model));
    emit changed();
}

void Finder::load(int fault) {
    if (fault >= 0 && fault < std::ssize(findings_))
        stepper_.follow(findings_[static_cast<std::size_t>(fault)]);
}

void Finder::forget() {
    search_.abandon();
    progress_.stop();
    findings_.clear();
    faultLabels_.clear();
    verdict_ = headline_ = detail_ = {};
    emit changed();
}

void Finder::drop() {
    if (searching()) forget();
    setHinting(false);
}

void Finder::setHinting(bool on) {
    hinting_ = on;
    askForHint();
}

void Finder::askForHint() {
    hintSearch_.abandon();
    const bool asks = hinting_ && !stepper_.ended();
    hint_ = asks ? "Looking ahead…" : "";
    emit hintChanged();
    if (!asks) return;
    const auto work = [machine = stepper_.machine(),
                       state = stepper_.run()->state()](race::SearchMonitor& watch) {
        race::SearchLimits allowance = kHint;
        allowance.watch = &watch;
        return qs(hintFrom(*machine, leadsFrom(*machine, state, allowance)));
    };
    const auto show = [this](const QString& hint) {
        hint_ = hint;
        emit hintChanged();
    };
    hintSearch_.start(work, show, show);
}

} // namespace lockstep::ui
