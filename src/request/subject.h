#pragma once

#include <span>

#include "request/pages.h"
#include "request/scenario_runs.h"
#include "threads/lab/config.h"

namespace lockstep::request {

// What a line of a lesson is about: a lab, a scenario or a page, with options as the command line has them.
struct Subject {
    Page page;               // that shows it
    race::Document document; // a scenario, with its rules, defines and schedule
    std::optional<race::FaultKind> fault;
    std::optional<double> seconds;
    bool bare = false; // --probe none

    [[nodiscard]] bool isLab() const { return std::holds_alternative<LabPage>(page); }
    [[nodiscard]] bool isScenario() const { return std::holds_alternative<StagePage>(page); }
    // Whether it is the kind of fault that --fault asks for. Without that option any will do.
    [[nodiscard]] bool wants(race::FaultKind kind) const { return fault.value_or(kind) == kind; }

    [[nodiscard]] threads::Config config(const Host& host) const;
    [[nodiscard]] SharedMachine machine() const { return machineFor(document); }
    // With "--threads 4x", four for each usable CPU, worked out.
    [[nodiscard]] Page pageOn(const Host& host, int mostThreads = LabPage::kMostThreads) const;
};

// What the line does with its subject, which decides the options that it takes.
enum class Purpose : std::uint8_t { Show, Run, Check, Replay, Stress, Fix };

// `read` gives a file of the course, by its path from the file that names it. Throws InputError.
Subject parseSubject(std::span<const std::string> words, Purpose purpose, const race::IncludeReader& read);

} // namespace lockstep::request
