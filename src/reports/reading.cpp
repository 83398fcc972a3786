#include "reports/reading.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/units.h"

namespace lockstep::reports {
namespace {

constexpr std::size_t kMostWarnings = 200;
constexpr std::size_t kMostNotes = 20;
constexpr std::size_t kLongestPiece = 1024; // no mailer leaves a longer line and wraps the rest

std::string excerpt(std::string_view line) {
    constexpr std::size_t kLength = 60;
    std::string text;
    for (auto word = takeWord(line); !word.empty() && text.size() <= kLength; word = takeWord(line))
        text.append(text.empty() ? "" : " ").append(word.substr(0, kLength + 1));
    if (text.size() <= kLength) return text;
    std::size_t end = kLength;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;
    return text.substr(0, end) + "…";
}

// The tail of a name or a number, as opposed to "Thanks," or "^C".
bool isFragment(std::string_view line) {
    return isOneWord(line) && (isLetter(line.back()) || isDigit(line.back()) || line.back() == ')') &&
           line.front() != '^' && line.front() != '`';
}

} // namespace

std::span<const Reader* const> allReaders() {
    static const std::array kAll{&lockStatReader(), &perfReportReader(), &perfLockReader(), &vmstatReader(),
                                 &fioReader()};
    return kAll;
}

Reading::Reading(const Reader& reader, std::span<const Line> lines) : reader_(reader), lines_(lines) {
    report_.schema = &reader.schema;
}

bool Reading::advance() {
    if (next_ >= lines_.size()) return false;
    indented_ = trimBack(unquoted(lines_[next_].text));
    trimmed_ = trimFront(indented_);
    number_ = lines_[next_++].number;
    return true;
}

std::string_view Reading::peek(std::size_t ahead) const {
    const std::size_t at = next_ + ahead - 1;
    return at < lines_.size() ? trim(unquoted(lines_[at].text)) : std::string_view();
}

bool Reading::continues(std::size_t ahead) const {
    const std::string_view piece = peek(ahead);
    return !piece.empty() && std::max(piece.size(), trimmed_.size()) <= kLongestPiece && !isGap(piece) &&
           !piece.starts_with("```") && !reader_.opens(piece);
}

std::string_view Reading::joined(std::size_t more, std::size_t cut) {
    scratch_ = trimmed_;
    for (std::size_t ahead = 1; ahead <= more; ++ahead)
        scratch_.append(ahead == cut ? "" : " ").append(peek(ahead));
    return scratch_;
}

void Reading::swallow(std::size_t more) {
    next_ += more;
    joins_ += more;
}

Row& Reading::addRow(std::initializer_list<std::string_view> labels, std::span<const double> figures) {
    for (const std::string_view label : labels) report_.texts.emplace_back(label);
    report_.numbers.insert(report_.numbers.end(), figures.begin(), figures.end());
    const auto first = static_cast<std::uint32_t>(report_.details.size());
    report_.rows.push_back({number_, first, first, false, std::exchange(afterGap_, false)});
    report_.texts.resize(report_.rows.size() * reader_.schema.labels.size());
    report_.numbers.resize(report_.rows.size() * reader_.schema.figures.size(), kAbsent);
    afterData_ = next_ + 1;
    return report_.rows.back();
}

void Reading::addDetail(Detail detail) {
    report_.details.push_back(std::move(detail));
    report_.rows.back().endDetail = static_cast<std::uint32_t>(report_.details.size());
    afterData_ = next_ + 1;
}

double& Reading::figure(std::size_t index) {
    return report_.numbers[(report_.rows.size() - 1) * reader_.schema.figures.size() + index];
}

void Reading::heading() {
    ++headings_;
}

void Reading::understood() {
    ++understood_;
    afterData_ = next_ + 1;
}

void Reading::unreadable(std::string_view what) {
    if (report_.warnings.size() >= kMostWarnings) return warn({}); // only counted, so spare the formatting
    warn(fmt::format("this looks like {}, but cannot be read: “{}”", what, excerpt(trimmed_)));
}

void Reading::passOver() {
    if (trimmed_.empty()) return;
    if (isGap(trimmed_)) return gap();
    for (const Reader* other : allReaders()) {
        if (other == &reader_ || !other->opens(trimmed_)) continue;
        if (std::ranges::count(report_.alsoHolds, other->schema.format) == 0) {
            report_.alsoHolds.push_back(other->schema.format);
            report_.warnings.push_back(fmt::format("Line {}: there is also {} here. Only {} was read.",
                                                   number_, other->schema.title, reader_.schema.title));
        }
        return;
    }
    if (mostlyNumbers(trimmed_, next_ == afterData_ ? 1 : 3)) return unreadable("part of a row");
    if (next_ == afterData_ && isFragment(trimmed_)) unreadable("the rest of the line above");
}

void Reading::warn(std::uint32_t number, std::string_view message) {
    ++complaints_;
    if (report_.warnings.size() < kMostWarnings)
        report_.warnings.push_back(fmt::format("Line {}: {}", number, message));
}

void Reading::note(const std::string& message) {
    if (report_.notes.size() < kMostNotes && std::ranges::count(report_.notes, message) == 0)
        report_.notes.push_back(message);
}

std::int64_t Reading::score() const {
    return 4 * std::ssize(report_.rows) + 2 * (std::ssize(report_.details) + understood_ + headings_) -
           3 * complaints_;
}

Report Reading::finish() {
    const std::int64_t untold = complaints_ + std::ssize(report_.alsoHolds) - std::ssize(report_.warnings);
    if (untold > 0) report_.warnings.push_back("And " + plural(untold, "more such line") + ".");
    return std::move(report_);
}

} // namespace lockstep::reports
