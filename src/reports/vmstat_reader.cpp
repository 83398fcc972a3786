// vmstat, from procps.
#include <fmt/format.h>

#include <array>
#include <chrono>
#include <utility>

#include "reports/reading.h"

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

constexpr std::size_t kFirstShare = 12;  // us
constexpr std::size_t kOldestWidth = 16; // up to wa
constexpr std::size_t kNewestWidth = 18; // up to gu
constexpr std::size_t kElapsed = kVmstatFigures.size() - 1;

using Layout = std::vector<std::size_t>; // for each printed column, its figure

struct Interval {
    std::array<double, kVmstatFigures.size()> figures{};
    std::string_view date, time;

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

bool isColumnNames(std::string_view line) {
    if (line.empty() || !isLetter(line[0])) return false;
    Layout layout;
    takeNames(line, layout);
    return layout.size() >= 4;
}

// "2022-04-19" and "11:44:37", as seconds.
std::optional<double> parseMoment(std::string_view date, std::string_view time) {
    if (date.size() != 10 || time.size() != 8) return std::nullopt;
    const std::array parts{date.substr(0, 4), date.substr(5, 2), date.substr(8),
                           time.substr(0, 2), time.substr(3, 2), time.substr(6)};
    std::array<unsigned, 6> values{};
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const auto value = parseWhole(parts[at]);
        if (!value) return std::nullopt;
        values[at] = static_cast<unsigned>(*value);
    }
    using namespace std::chrono;
    const year_month_day when{year(static_cast<int>(values[0])), month(values[1]), day(values[2])};
    if (!when.ok()) return std::nullopt;
    return static_cast<double>(sys_days(when).time_since_epoch().count()) * 86400 + values[3] * 3600 +
           values[4] * 60 + values[5];
}

// Without a heading the usual columns are assumed, and the CPU shares must bear that out.
std::optional<Interval> parseInterval(std::string_view text, const Layout& layout, bool timed) {
    Interval row;
    row.figures.fill(kAbsent);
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

    row.date = word;
    row.time = takeWord(text);
    const auto moment = parseMoment(row.date, row.time);
    if (!moment) return std::nullopt;
    row.figures[kElapsed] = *moment;
    return row;
}

bool opensVmstat(std::string_view line) {
    if (!line.empty() && isDigit(line[0])) return parseInterval(line, {}, false).has_value();
    return (contains(line, "procs") && contains(line, "-memory-")) ||
           (line.starts_with('r') && isColumnNames(line));
}

class VmstatParser {
public:
    explicit VmstatParser(Reading& in) : in_(in) {}

    void readLine() {
        const std::string_view line = in_.line();
        if (line.empty()) return;
        if (isDigit(line[0]) && readRow()) return;
        if (contains(line, "procs") && contains(line, "-memory-")) {
            in_.heading();
            inHeading_ = true;
        } else if (isColumnNames(line)) {
            readNames();
        } else if (isGap(line)) {
            in_.gap();
            running_ = true; // what follows is not the start of a run
            startsRun_ = false;
        } else if (mostlyNumbers(line, 4)) {
            in_.unreadable(layout_.empty() ? "a vmstat row"
                                           : fmt::format("a row of {} numbers", layout_.size()));
            in_.gap();
            startsRun_ = false;
        } else if (!inHeading_) {
            if (contains(line, "vmstat ") && (contains(line, " -S") || contains(line, " --unit")))
                in_.warn(
                    "with this option, memory and swapping may not be in KiB. They are shown as if they "
                    "were.");
            in_.passOver();
            running_ = false;
        }
    }

private:
    void readNames() {
        layout_.clear();
        std::string_view rest = in_.line();
        for (takeNames(rest, layout_);
             trim(rest).empty() && vmstatIndex(firstWord(in_.peek())) < kElapsed && !opensVmstat(in_.peek());
             takeNames(rest, layout_)) {
            rest = in_.peek();
            in_.swallow(1);
        }
        rest = trim(rest);
        timed_ = isOneWord(rest) && (rest[0] < 'a' || rest[0] > 'z'); // a time zone
        if (!timed_ && !rest.empty()) in_.unreadable("the column names");
        in_.heading();
        inHeading_ = true;
        // A heading recurs in the middle of a run. After anything else, it starts a new one.
        startsRun_ = !running_;
    }

    bool readRow() {
        if (!parseWhole(firstWord(in_.line()))) return false;
        auto row = in_.mend([this](std::string_view text) { return parseInterval(text, layout_, timed_); });
        if (!row) return false;
        if (row->date.empty() && parseMoment(firstWord(in_.peek()), trim(after(in_.peek(), " ")))) {
            row->date = firstWord(in_.peek());
            row->time = trim(after(in_.peek(), " "));
            row->figures[kElapsed] = *parseMoment(row->date, row->time);
            in_.swallow(1);
        }
        if (!present(start_)) start_ = row->figures[kElapsed];
        row->figures[kElapsed] -= start_;
        const std::string time = row->date.empty() ? "" : fmt::format("{} {}", row->date, row->time);

        if (layout_.empty())
            in_.note(
                "There is no heading, so the usual columns are assumed. The first row may be the average "
                "since boot.");
        if (in_.report().rows.empty() &&
            row->figures[vmstatIndex("free")] + row->figures[vmstatIndex("cache")] < 131072)
            in_.note(
                "Memory is taken to be in KiB. There is so little that it may have been printed with -S M.");
        if (startsRun_ && !in_.report().rows.empty()) {
            in_.gap();
            in_.warn("a second run seems to start here. To compare two runs, open them as two reports.");
        }
        in_.addRow({time}, row->figures).sinceBoot = std::exchange(startsRun_, false);
        if (row->cpuTotal() > 0 && !row->addsUp())
            in_.warn(fmt::format("the CPU shares add up to {:.0f}%, so a column may be out of place.",
                                 row->cpuTotal()));
        running_ = true;
        inHeading_ = false;
        return true;
    }

    Reading& in_;
    Layout layout_;
    bool timed_ = false;
    bool inHeading_ = false;
    bool running_ = false;
    bool startsRun_ = false;
    double start_ = kAbsent;
};

} // namespace

const Reader& vmstatReader() {
    static constexpr std::array<Label, 1> kLabels{{{"time", "time", "When the row was printed."}}};
    static const Reader kReader{
        {Format::Vmstat, "vmstat", "vmstat", kLabels, kVmstatFigures, "sy"}, opensVmstat, [](Reading& in) {
            for (VmstatParser parser(in); in.advance();) parser.readLine();
        }};
    return kReader;
}

} // namespace lockstep::reports
