#include "reports/read.h"

#include <fmt/format.h>

#include "base/input_error.h"
#include "base/text.h"
#include "base/units.h"
#include "reports/reading.h"

namespace lockstep::reports {
namespace {

// Formats and cuts are tried on this many lines, so a large report is read only once.
constexpr std::size_t kSampleLines = 2000;

struct Guess {
    const Reader* reader = nullptr;
    std::size_t cut = 0; // the column at which lines were cut, or 0
    std::size_t rows = 0;
    std::size_t joins = 0; // that the reader had to make itself
    std::int64_t score = 0;
};

Lines uncut(const Reader& reader, std::span<const Line> lines, std::size_t column) {
    return joinCuts(lines, column, [&reader](std::string_view line, std::string_view next) {
        return reader.opens(trim(unquoted(next))) ||
               (reader.ends != nullptr && reader.ends(unquoted(line), next));
    });
}

Guess attempt(const Reader& reader, std::span<const Line> lines, std::size_t cut) {
    Reading reading(reader, lines);
    reader.read(reading);
    return {reading.recognised() ? &reader : nullptr, cut, reading.report().rows.size(), reading.joins(),
            reading.score()};
}

// Whole lines are often all of one length too. They were cut only if they read better when joined.
Guess bestCut(const Reader& reader, std::span<const Line> sample) {
    Guess best = attempt(reader, sample, 0);
    for (const std::size_t column : likelyCuts(sample)) {
        const Lines whole = uncut(reader, sample, column);
        if (whole.joins == whole.proseJoins) continue;
        const Guess guess = attempt(reader, whole.lines, column);
        if (guess.joins > whole.joins && guess.rows <= best.rows) continue;
        // A cut explains every break. Lines wrapped between words end at many columns, so some are left over.
        const auto longer = static_cast<std::size_t>(
            std::ranges::count_if(sample, [column](const Line& line) { return line.text.size() > column; }));
        const bool explains =
            guess.joins == 0 && best.joins > 0 && guess.score == best.score && 3 * longer <= whole.joins;
        if (guess.reader != nullptr && (best.reader == nullptr || guess.score > best.score || explains))
            best = guess;
    }
    return best;
}

Guess detect(std::span<const Line> lines, std::optional<Format> format) {
    const auto rank = [](const Guess& guess) { return std::pair(guess.rows > 0, guess.score); };
    const auto opensAny = [](const Line& line) {
        const std::string_view text = trim(unquoted(line.text));
        return !text.empty() &&
               std::ranges::any_of(allReaders(), [text](const Reader* each) { return each->opens(text); });
    };
    Guess best;
    for (std::size_t at = 0; at < lines.size() && best.rows == 0; at += kSampleLines) {
        if (at > 0) { // a long log: go on from shortly before the next line that might be of a report
            const auto found =
                std::find_if(lines.begin() + static_cast<std::ptrdiff_t>(at), lines.end(), opensAny);
            at = std::max(at, static_cast<std::size_t>(found - lines.begin()) - 20);
        }
        for (const Reader* reader : allReaders()) {
            if (format && reader->schema.format != *format) continue;
            const Guess guess =
                bestCut(*reader, lines.subspan(at, std::min(kSampleLines, lines.size() - at)));
            if (guess.reader != nullptr && (best.reader == nullptr || rank(guess) > rank(best))) best = guess;
        }
    }
    return best;
}

std::string listOfFormats(std::string_view Schema::* name) {
    std::string list;
    for (const Reader* reader : allReaders())
        list.append(list.empty() ? "" : ", ").append(reader->schema.*name);
    return list;
}

} // namespace

Text reportText(std::string_view bytes, std::string_view name) {
    if (bytes.size() > kMostBytes)
        throw InputError(fmt::format("'{}' is too large: the limit is {}.", name, formatBytes(kMostBytes)));
    if (bytes.starts_with("PERFILE2"))
        throw InputError(
            fmt::format("'{}' is perf’s binary data. Open the output of 'perf report --stdio'.", name));
    Text text = textFrom(bytes, name);
    text.utf8 = withoutTypography(std::move(text.utf8));
    return text;
}

Report readReport(std::string_view text, std::string_view name, std::optional<Format> format) {
    const Lines given = splitLines(text);
    const Guess guess = detect(given.lines, format);
    if (guess.reader == nullptr && format)
        throw InputError(fmt::format("'{}' holds no {}.", name, schemaOf(*format).title));
    if (guess.reader == nullptr) {
        throw InputError(fmt::format("'{}' {}. The known formats are: {}.", name,
                                     text.empty() ? "is empty" : "is no report that Lockstep knows",
                                     listOfFormats(&Schema::title)));
    }

    const Lines whole = guess.cut == 0 ? Lines() : uncut(*guess.reader, given.lines, guess.cut);
    Reading reading(*guess.reader, guess.cut == 0 ? given.lines : whole.lines);
    guess.reader->read(reading);
    if (const std::size_t joins = given.joins + whole.joins + reading.joins(); joins > 0)
        reading.note("Mended " + plural(static_cast<std::int64_t>(joins), "line break") + ".");

    Report report = reading.finish();
    if (!report.rows.empty()) return report;
    if (!report.warnings.empty()) {
        throw InputError(fmt::format("'{}' looks like {}, but has no row that can be read. {}", name,
                                     report.schema->title, report.warnings.front()));
    }
    report.warnings.emplace_back("The report has its heading, but no rows.");
    return report;
}

Report readReport(const Text& text, std::string_view name, std::optional<Format> format) {
    if (text.warning.empty()) return readReport(text.utf8, name, format);
    try {
        Report report = readReport(text.utf8, name, format);
        report.warnings.insert(report.warnings.begin(), text.warning);
        return report;
    } catch (const InputError& failure) {
        throw InputError(failure.what() + (" " + text.warning)); // it may well be the cause
    }
}

const Schema& schemaOf(Format format) {
    return allReaders()[static_cast<std::size_t>(format)]->schema;
}

std::vector<std::string_view> formatNames() {
    std::vector<std::string_view> names;
    for (const Reader* reader : allReaders()) names.emplace_back(reader->schema.key);
    return names;
}

Format formatNamed(std::string_view key) {
    for (const Reader* reader : allReaders()) {
        if (reader->schema.key == key) return reader->schema.format;
    }
    throw InputError(
        fmt::format("There is no format '{}'. Choose from: {}.", key, listOfFormats(&Schema::key)));
}

} // namespace lockstep::reports
