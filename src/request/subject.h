#pragma once

#include <span>

#include "race/machine/machine.h"
#include "race/scenario/document.h"
#include "request/window_request.h"
#include "threads/lab/config.h"

namespace lockstep::course {

// Reads a file of the course, by its path from the folder of the file that names it. Throws InputError.
using Reader = race::IncludeReader;

// What a line of a lesson is about: a lab, a scenario or a page, with options as the command line has them.
struct Subject {
    enum class Kind : std::uint8_t { Lab, Scenario, Page };

    Kind kind = Kind::Page;
    WindowRequest request;   // its page and mode; for a lab also the variant, the threads and the settings
    race::Document document; // a scenario, with its rules, defines and schedule
    std::optional<race::FaultKind> fault;
    std::optional<double> seconds;
    bool bare = false; // --probe none

    [[nodiscard]] threads::Config config(const Host& host) const;
    [[nodiscard]] std::shared_ptr<const race::Machine> machine() const;
    // With "--threads 4x", four for each usable CPU, worked out.
    [[nodiscard]] WindowRequest requestOn(const Host& host, int mostThreads) const;
};

// `allowed` lists the options that make sense where the words stand. Throws InputError.
Subject parseSubject(std::span<const std::string> words, std::string_view allowed, const Reader& read);

} // namespace lockstep::course
