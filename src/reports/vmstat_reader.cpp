// vmstat, from procps.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "reports/prose.h"
#include "reports/reading.h"
#include "reports/timestamp.h"

namespace lockstep::reports {
namespace {

constexpr Figure vmstatFigure(std::string_view key, Figure::Kind kind, std::string_view meaning) {
    return {key, key, kind, Figure::Fold::Mean, meaning};
}

constexpr auto kTally = Figure::Kind::Count;
constexpr auto kMemory = Figure::Kind::Kib;
constexpr auto kFlow = Figure::Kind::KibPerSecond;
constexpr auto kShare = Figure::Kind::Percent;

constexpr std::array kVmstatFigures{
    vmstatFigure("r", kTally, "Tasks running or waiting for a CPU"),
    vmstatFigure("b", kTally, "Tasks blocked on I/O"),
    vmstatFigure("swpd", kMemory, "Swap in use"),
    vmstatFigure("free", kMemory, "Idle memory"),
    vmstatFigure("buff", kMemory, "Buffers"),
    vmstatFigure("cache", kMemory, "Page cache"),
    vmstatFigure("si", kFlow, "Swapped in from disk"),
    vmstatFigure("so", kFlow, "Swapped out to disk"),
    vmstatFigure("bi", kFlow, "Read from block devices"),
    vmstatFigure("bo", kFlow, "Written to block devices"),
    vmstatFigure("in", kTally, "Interrupts a second"),
    vmstatFigure("cs", kTally, "Context switches a second"),
    vmstatFigure("us", kShare, "CPU time in user code"),
    vmstatFigure("sy", kShare, "CPU time in the kernel, spinning included"),
    vmstatFigure("id", kShare, "CPU time idle"),
    vmstatFigure("wa", kShare, "CPU time idle, with I/O pending"),
    vmstatFigure("st", kShare, "CPU time stolen by the hypervisor"),
    vmstatFigure("gu", kShare, "CPU time running guests"),
    vmstatFigure("inact", kMemory, "Inactive memory"),
    vmstatFigure("active", kMemory, "Active memory"),
    Figure{"elapsed_s", "", kTally, Figure::Fold::NotCompared, "Seconds since the first row’s time"}};

constexpr std::size_t kFirstRate = 8;    // bi
constexpr std::size_t kFirstShare = 12;  // us
constexpr std::size_t kOldestWidth = 16; // up to wa
constexpr std::size_t kNewestWidth = 18; // up to gu
constexpr std::size_t kElapsed = kVmstatFigures.size() - 1;

using Layout = std::vector<std::size_t>; // for each printed column, its figure

struct Interval {
    std::array<double, kVmstatFigures.size()> figures{};
    std::optional<Timestamp> time;

    [[nodiscard]] double cpuTotal() const {
        double total = 0;
        for (std::size_t at = kFirstShare; at < kNewestWidth; ++at)
            total += at < kOldestWidth || present(figures[at]) ? figures[at] : 0;
        return total;
    }
    // Each share is rounded, and a guest's time may be counted in us as well.
    [[nodiscard]] bool addsUp() const {
        const double guest = present(figures[kNewestWidth - 1]) ? figures[kNewestWidth - 1] : 0;
        return cpuTotal() >= 95 && cpuTotal() - guest <= 105;
    }
    // In its rates and shares, which change little from one average since boot to the next.
    [[nodiscard]] bool resembles(const Interval& other) const {
        for (std::size_t at = kFirstRate; at < kOldestWidth; ++at) {
            if (std::abs(figures[at] - other.figures[at]) > 1 + figures[at] / 20) return false;
        }
        return true;
    }
};

std::size_t vmstatIndex(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(kVmstatFigures, name, &Figure::key) -
                                    kVmstatFigures.begin());
}

// Takes column names off the front.
void takeNames(std::string_view& text, Layout& layout) {
    for (std::size_t figure = vmstatIndex(firstWord(text));
         figure < kElapsed && std::ranges::count(layout, figure) == 0;
         figure = vmstatIndex(firstWord(text))) {
        layout.push_back(figure);
        takeWord(text);
    }
}

// Without the "date time" with which a script may head its own columns.
std::string_view withoutTimeHeading(std::string_view line) {
    std::string_view rest = line;
    for (int words = 0; words < 2 && firstWord(rest) != "r"; ++words) takeWord(rest);
    return firstWord(rest) == "r" && firstWord(after(rest, "r")) == "b" &&
                   line.find_first_of("0123456789") == kNowhere
               ? trimFront(rest)
               : line;
}

bool isColumnNames(std::string_view line) {
    if (line.empty() || !isLetter(line[0])) return false;
    Layout layout;
    takeNames(line, layout);
    return layout.size() >= 4;
}

bool isBanner(std::string_view line) {
    return contains(line, "procs") && contains(line, "-memory-");
}

struct VmstatOptions {
    bool noFirst = false; // -y
    bool otherUnit = false;
};

// If the line shows how vmstat was run.
std::optional<VmstatOptions> vmstatOptionsIn(std::string_view line) {
    std::optional<VmstatOptions> options;
    line = after(line, "vmstat ");
    for (auto word = takeWord(line); word.starts_with('-') || (!word.empty() && isDigit(word[0]));
         word = takeWord(line)) {
        if (!options) options.emplace();
        const bool letters = word.size() > 1 && word[0] == '-' && word[1] != '-';
        options->noFirst =
            options->noFirst || word.starts_with("--no-first") || (letters && contains(word, "y"));
        if (!word.starts_with("--unit") && (!letters || !contains(word, "S"))) continue;
        const std::string_view attached = after(word, letters ? "S" : "=");
        options->otherUnit = !(attached.empty() ? takeWord(line) : attached).starts_with('K');
    }
    return options;
}

// As a row does that has no time before it. A date may start with a number too, but has a word after it.
bool startsWithCount(std::string_view text) {
    const std::string_view first = takeWord(text);
    const std::string_view second = firstWord(text);
    return first.size() < 10 && parseWhole(first) && (second.empty() || isDigit(second[0]));
}

// Without a heading the usual columns are assumed, and the CPU shares must bear that out.
std::optional<Interval> parseInterval(std::string_view text, const Layout& layout, bool timed) {
    Interval row;
    row.figures.fill(kAbsent);
    if (!startsWithCount(text)) row.time = takeTimestamp(text);
    std::size_t count = 0;
    std::string_view word = takeWord(text);
    for (auto value = parseWhole(word); value; value = parseWhole(word)) {
        if (count == (layout.empty() ? kNewestWidth : layout.size())) return std::nullopt;
        row.figures[layout.empty() ? count : layout[count]] = *value;
        ++count;
        word = takeWord(text);
    }
    if (layout.empty() ? !row.addsUp() : count != layout.size()) return std::nullopt;
    if (word.empty()) return timed ? std::nullopt : std::optional(row);
    if (word == "^C" || word.starts_with("<-") || word.starts_with("<=") || word.starts_with('#'))
        return row; // a remark

    std::string_view rest(word.data(), word.size() + text.size());
    row.time = takeTimestamp(rest);
    return row.time && contains(row.time->text, ":") && !parseWhole(word) ? std::optional(row) : std::nullopt;
}

bool opensVmstat(std::string_view line) {
    if (!line.empty() && isDigit(line[0])) return parseInterval(line, {}, false).has_value();
    return isBanner(line) || (line.starts_with('r') && isColumnNames(line));
}

void countSecondsFromEachStart(Reading& in) {
    Report& report = in.report();
    for (const Run& run : report.runs) {
        double start = kAbsent;
        for (std::size_t row = run.firstRow; row < run.endRow; ++row) {
            if (!present(start)) start = report.number(row, kElapsed);
            report.setNumber(row, kElapsed, report.number(row, kElapsed) - start);
        }
    }
}

class VmstatParser {
public:
    explicit VmstatParser(Reading& in) : in_(in) {}

    void readLine() {
        const std::string_view line = in_.line();
        if (line.empty()) return;
        if (readRow()) return;
        if (isBanner(line)) {
            in_.heading();
            inHeading_ = true;
        } else if (readNames()) {
            in_.heading();
            inHeading_ = headed_ = true;
        } else if (isGap(line)) {
            in_.gap();
            afterGap_ = running_ = true; // what follows is not the start of a run
            headed_ = false;
            rowsSinceHeading_ = kShortestScreen;
        } else if (mostlyNumbers(line, in_.withinReport() ? 4 : 12) &&
                   (in_.withinReport() || !contains(line, "."))) {
            in_.unreadable(layout_.empty() ? "a vmstat row"
                                           : fmt::format("a row of {} numbers", layout_.size()));
            in_.gap();
            running_ = running_ || headed_;
            headed_ = false;
        } else if (!inHeading_ || isCaption(line)) {
            readOptions();
            in_.passOver();
            running_ = false;
        }
    }

    // The command may be given below its output.
    void finish() {
        std::vector<Row>& rows = in_.report().rows;
        if (!options_ || !options_->noFirst || std::ranges::any_of(rows, &Row::told)) return;
        for (Row& row : rows) {
            row.sinceBoot = false;
            row.told = true;
        }
    }

private:
    // Fewer rows than this between two headings are fewer than any terminal would show.
    static constexpr int kShortestScreen = 12;

    void readOptions() {
        const auto given = vmstatOptionsIn(in_.line());
        if (!given) return;
        options_ = given;
        freshOptions_ = true;
        if (given->otherUnit)
            in_.warn("with this option, memory and swapping are not in KiB. They are shown as if they were.");
    }

    bool readNames() {
        if (in_.line() == names_) return true; // it recurs for each screenful
        std::string_view rest = withoutTimeHeading(in_.line());
        if (!isColumnNames(rest)) return false;
        names_ = in_.line();
        layout_.clear();
        for (takeNames(rest, layout_);
             trim(rest).empty() && vmstatIndex(firstWord(in_.peek())) < kElapsed && !opensVmstat(in_.peek());
             takeNames(rest, layout_)) {
            rest = in_.peek();
            names_ = {};
            in_.swallow(1);
        }
        rest = trim(rest);
        timed_ = isOneWord(rest) && (rest[0] < 'a' || rest[0] > 'z'); // a time zone
        if (!timed_ && !rest.empty()) in_.unreadable("the column names");
        return true;
    }

    // vmstat repeats its heading for each screenful. After anything else, it starts a new run.
    [[nodiscard]] bool startsRun(const Interval& row) const {
        if (!headed_) return false;
        if (!running_ || in_.changedSource()) return true;
        if (!last_) return false;
        const double step = row.figures[kElapsed] - last_->figures[kElapsed];
        if (step < 0 || (step > 3 * step_ + 2 && !afterGap_)) return true;
        if (row.resembles(*last_)) return false;
        return (rowsSinceHeading_ < kShortestScreen && !present(step)) ||
               (sinceBoot_ && row.resembles(*sinceBoot_));
    }

    std::optional<Interval> mendRow() {
        std::string_view figures = in_.line();
        if (!startsWithCount(figures) && (!takeTimestamp(figures) || !parseWhole(firstWord(figures))))
            return std::nullopt;
        auto row = in_.mend([this](std::string_view text) { return parseInterval(text, layout_, timed_); });
        if (!row) return row;
        if (std::string_view next = in_.peek();
            !row->time && next.size() == sizeof "2022-04-19 11:44:37" - 1) {
            if (const auto wrapped = takeTimestamp(next); wrapped && wrapped->dated && next.empty()) {
                row->time = wrapped;
                in_.swallow(1);
            }
        }
        if (!row->time) return row;
        double& seconds = row->figures[kElapsed];
        seconds = row->time->seconds;
        // Past midnight.
        if (!row->time->dated && last_ && present(last_->figures[kElapsed]))
            seconds += 86400 * std::round((last_->figures[kElapsed] - seconds) / 86400);
        return row;
    }

    bool readRow() {
        const auto row = mendRow();
        if (!row) return false;
        if (layout_.empty()) in_.note("There is no heading, so the usual columns are assumed.");
        if (in_.report().rows.empty() &&
            row->figures[vmstatIndex("free")] + row->figures[vmstatIndex("cache")] < 131072)
            in_.note(
                "Memory is taken to be in KiB. There is so little that it may have been printed with -S M.");

        const bool starts = startsRun(*row);
        if (starts) in_.startRun();
        const bool noFirst = options_ && options_->noFirst;
        if (!std::exchange(freshOptions_, false) && starts && noFirst)
            in_.note(
                "A run has no command line of its own, and is taken to have used -y like the one before.");
        Row& added = in_.addRow({row->time ? excerpt(row->time->text, 60) : ""}, row->figures);
        added.sinceBoot = starts && !noFirst;
        added.told = noFirst || (starts && options_);
        if (starts) sinceBoot_ = added.sinceBoot ? row : std::nullopt;
        step_ = last_ && !starts ? row->figures[kElapsed] - last_->figures[kElapsed] : kAbsent;
        last_ = row;
        rowsSinceHeading_ = headed_ ? 1 : std::min(rowsSinceHeading_ + 1, kShortestScreen);
        if (row->cpuTotal() > 0 && !row->addsUp())
            in_.warn(fmt::format("the CPU shares add up to {:.0f}%, so a column may be out of place.",
                                 row->cpuTotal()));
        running_ = true;
        inHeading_ = headed_ = afterGap_ = false;
        return true;
    }

    Reading& in_;
    Layout layout_;
    std::string_view names_; // the line that it came from, unless that was wrapped
    bool timed_ = false;
    bool inHeading_ = false;
    bool headed_ = false; // the next row is the first under a heading
    bool running_ = false;
    bool afterGap_ = false;
    int rowsSinceHeading_ = kShortestScreen;
    std::optional<VmstatOptions> options_;
    bool freshOptions_ = false;                // no row has followed them yet
    std::optional<Interval> last_, sinceBoot_; // only their figures are still valid
    double step_ = kAbsent;                    // in seconds, between the last two rows
};

} // namespace

const Reader& vmstatReader() {
    static constexpr std::array<Label, 1> kLabels{{{"time", "time", "When the row was printed."}}};
    static const Reader kReader{{Format::Vmstat, "vmstat", "vmstat", kLabels, kVmstatFigures, "sy"},
                                opensVmstat,
                                [](Reading& in) {
                                    VmstatParser parser(in);
                                    while (in.advance()) parser.readLine();
                                    parser.finish();
                                },
                                nullptr,
                                countSecondsFromEachStart,
                                "swpd"};
    return kReader;
}

} // namespace lockstep::reports
