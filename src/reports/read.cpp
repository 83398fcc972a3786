#include "reports/read.h"

#include <fmt/format.h>

#include "base/input_error.h"
#include "base/text.h"
#include "base/units.h"
#include "reports/detection.h"

namespace lockstep::reports {
namespace {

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

    const Lines whole = guess.cut == 0 ? Lines() : uncut(guess, given.lines);
    Reading reading(*guess.reader, guess.cut == 0 ? given.lines : whole.lines, guess.prefix);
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
