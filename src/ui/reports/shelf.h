#pragma once

#include <array>
#include <functional>
#include <memory>

#include "reports/comparison.h"

namespace lockstep::ui {

// Where a report comes from. `bytes` is called off the window's thread, and may throw InputError.
struct ReportSource {
    std::string title;
    std::function<std::string()> bytes;
    std::string provenance; // of published figures
    std::optional<reports::Format> format;
};

struct OpenReport {
    std::string title, provenance, text;
    std::vector<std::size_t> lineStarts;
    reports::Report report;

    [[nodiscard]] std::string_view line(std::size_t index) const;
};

// The one or two reports that are open. It never changes: opening another makes a new shelf.
struct Shelf {
    using Reports = std::vector<std::shared_ptr<const OpenReport>>;

    Reports reports;
    std::optional<reports::Comparison> comparison; // if there are two

    // Both throw InputError.
    static std::shared_ptr<const OpenReport> read(const ReportSource& source);
    static std::shared_ptr<const Shelf> of(Reports reports);
};

} // namespace lockstep::ui
