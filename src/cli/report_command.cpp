#include <fmt/format.h>

#include <array>
#include <iostream>

#include "base/exit_status.h"
#include "base/input_error.h"
#include "base/text_file.h"
#include "cli/commands.h"
#include "cli/report_json.h"
#include "cli/scenario_input.h"
#include "reports/read.h"
#include "reports/table.h"

namespace lockstep::cli {
namespace {

struct ReportOptions {
    std::optional<std::string> file;
    std::optional<std::string> after;
    std::optional<std::string> format;
};

request::Syntax declareReport(ReportOptions& given) {
    const request::Words formats = request::namesIn(reports::formatNames());
    return {"report",
            "Read lock_stat, perf, vmstat or fio output, or compare two",
            "vmstat 1 5 | lockstep report -",
            {{"FILE", "", "The report; - is standard input", &given.file, request::anyFile()},
             {"AFTER", "", "A second one, to compare it with", &given.after, request::anyFile()},
             {"--format", "NAME", "If the text holds several: " + request::alternatives(formats),
              &given.format, request::oneOf(formats)}}};
}

using reports::Detail;
using reports::Report;

constexpr std::size_t kListedRows = 1000;

// It stops just past the limit, which reportText() then refuses.
std::string standardInput() {
    std::string bytes;
    std::array<char, 65536> block{};
    while (bytes.size() <= reports::kMostBytes && std::cin) {
        std::cin.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(std::cin.gcount()));
    }
    return bytes;
}

Report loadReport(const std::string& file, std::optional<reports::Format> format) {
    const std::string name = file == "-" ? "standard input" : file;
    const Text text =
        reports::reportText(file == "-" ? standardInput() : readFile(file, reports::kMostBytes), name);
    return reports::readReport(text, name, format);
}

// A report is someone else's text, and must not steer the terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text;
}

void printDetails(const Report& report, std::size_t row, std::ostream& out) {
    const bool sharedWithNext =
        row + 1 < report.rows.size() && report.rows[row + 1].firstDetail == report.rows[row].firstDetail;
    if (sharedWithNext) return;
    for (const Detail& detail : report.detailsOf(row)) {
        const std::string name = printable(detail.name);
        const std::string count = reports::formatFigure(detail.amount, reports::Figure::Kind::Count);
        switch (detail.role) {
            case Detail::Role::Waiter: out << fmt::format("    waited in {:>8}  {}\n", count, name); break;
            case Detail::Role::Holder: out << fmt::format("    held in   {:>8}  {}\n", count, name); break;
            case Detail::Role::Stack: out << "    " << name << '\n'; break;
            case Detail::Role::Call:
                out << fmt::format("  {:>7.2f}% {:{}}{}\n", detail.amount, "", detail.depth, name);
                break;
            case Detail::Role::Percentile: break; // the table has the usual ones
        }
    }
}

void printReportTable(const reports::Table& table, const Report* details, std::ostream& out) {
    constexpr std::size_t kWidestColumn = 60;
    const std::size_t rows = std::min(table.rows, kListedRows);
    const auto cell = [](const reports::Table::Column& column, std::size_t line) {
        return line == 0 ? column.heading : printable(column.text(line - 1));
    };
    std::vector<std::size_t> widths;
    for (const auto& column : table.columns) {
        std::size_t width = 0;
        for (std::size_t line = 0; line <= rows; ++line) width = std::max(width, cell(column, line).size());
        widths.push_back(std::min(width, kWidestColumn));
    }
    for (std::size_t line = 0; line <= rows; ++line) {
        std::string text;
        for (std::size_t at = 0; at < widths.size(); ++at) {
            const auto& column = table.columns[at];
            text += fmt::format(fmt::runtime(column.number ? "{:>{}}  " : "{:<{}}  "), cell(column, line),
                                widths[at]);
        }
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
        if (line > 0 && details != nullptr) printDetails(*details, line - 1, out);
    }
    if (rows < table.rows)
        out << fmt::format("These are the first {} rows of {}. --json prints them all.\n", rows, table.rows);
}

void printRemarks(std::string_view kind, const std::vector<std::string>& remarks, std::ostream& out) {
    for (const std::string& remark : remarks) out << kind << ": " << printable(remark) << '\n';
}

void printReport(const std::string& file, const Report& report, bool withRows, std::ostream& out) {
    out << file << ": " << printable(summaryOf(report)) << '\n';
    if (withRows && !report.rows.empty()) printReportTable(tableOf(report), &report, out << '\n');
    printRemarks("Note", report.notes, out);
    printRemarks("Warning", report.warnings, out);
    for (const reports::Format other : report.alsoHolds)
        out << "Read the " << schemaOf(other).title << " with --format " << schemaOf(other).key << ".\n";
}

void printComparison(const reports::Comparison& comparison, std::ostream& out) {
    for (const std::size_t figure : comparison.figures) {
        out << '\n';
        if (!showsEveryFigure(comparison)) out << comparison.schema->figures[figure].heading << '\n';
        const std::vector<std::size_t> changes = changesOf(comparison, figure);
        printReportTable(tableOf(comparison, changes), nullptr, out);
        if (showsEveryFigure(comparison)) break;
    }
    out << '\n';
    printRemarks("Note", comparison.notes, out);
    printRemarks("Warning", comparison.warnings, out);
}

int showReports(const ReportOptions& given, bool json, std::ostream& out) {
    if (!given.file)
        throw InputError("Name a report, or - for standard input. See 'lockstep report --help'.");
    if (given.file == "-" && given.after == "-")
        throw InputError("Only one of the reports can come from standard input.");
    const auto format = given.format ? std::optional(reports::formatNamed(*given.format)) : std::nullopt;

    std::vector<std::string> files{*given.file};
    if (given.after) files.push_back(*given.after);
    std::vector<Report> read;
    for (const std::string& file : files) {
        try {
            read.push_back(loadReport(file, format));
        } catch (const InputError& failure) {
            reportBadInput(file, failure, json, out);
        }
    }
    if (read.size() < files.size()) return kExitBadInput;

    if (!given.after) {
        json ? printReportJson(files[0], read[0], out) : printReport(files[0], read[0], true, out);
        return kExitFine;
    }
    const reports::Comparison comparison = compare(read[0], read[1]);
    if (json) {
        printComparisonJson(files, read, comparison, out);
    } else {
        for (std::size_t side = 0; side < 2; ++side)
            printReport((side == 0 ? "Before, " : "After, ") + files[side], read[side], false, out);
        printComparison(comparison, out);
    }
    return kExitFine;
}

} // namespace

Command reportCommand() {
    return commandOf(declareReport, showReports);
}

} // namespace lockstep::cli
