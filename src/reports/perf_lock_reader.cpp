// perf lock contention, as tools/perf/builtin-lock.c prints it.
#include <array>

#include "reports/prose.h"
#include "reports/reading.h"

namespace lockstep::reports {
namespace {

using WaitKind = Figure::Kind;
using WaitFold = Figure::Fold;

// Their headings are perf's.
constexpr std::array<Figure, 5> kWaitFigures{
    {{"contended", "contended", WaitKind::Count, WaitFold::Sum, "Acquisitions that had to wait."},
     {"wait_total_us", "total wait", WaitKind::Microseconds, WaitFold::Sum,
      "All waits added up over all CPUs, so it can exceed the run’s length."},
     {"wait_max_us", "max wait", WaitKind::Microseconds, WaitFold::Max, "The longest single wait."},
     {"wait_min_us", "min wait", WaitKind::Microseconds, WaitFold::NotCompared, "The shortest single wait."},
     {"wait_avg_us", "avg wait", WaitKind::Microseconds, WaitFold::Mean, "The total wait over the waits.",
      "contended"}}};

enum WaitFigure : std::uint8_t { Contended, TotalWait, MaxWait, MinWait, AverageWait };

struct WaitHeading {
    std::vector<std::size_t> columns; // for each that is printed, its figure; -F chooses them
    std::string_view subject;         // the word after those, such as "type"; empty if it is cut off
    bool owners = false;              // with -o, the rows are the threads that held the lock
};

struct Contention {
    std::array<double, kWaitFigures.size()> figures{};
    std::string_view name, address, type, pid;
};

std::optional<WaitHeading> parseWaitHeading(std::string_view text) {
    WaitHeading heading;
    const auto takeColumn = [&text](const Figure& figure) {
        std::string_view rest = text;
        for (std::string_view name = figure.heading; !name.empty();) {
            if (takeWord(name) != takeWord(rest)) return false;
        }
        text = rest;
        return true;
    };
    for (const auto* found = std::ranges::find_if(kWaitFigures, takeColumn); found != kWaitFigures.end();
         found = std::ranges::find_if(kWaitFigures, takeColumn))
        heading.columns.push_back(static_cast<std::size_t>(found - kWaitFigures.begin()));
    if (heading.columns.empty()) return std::nullopt;
    const std::string_view next = takeWord(text);
    for (const std::string_view subject : {"type", "pid", "address", "cgroup", "caller"}) {
        if (next == subject && (!text.empty() || subject[0] == 'c')) heading.subject = subject;
    }
    heading.owners = firstWord(text) == "owner";
    if (heading.subject.empty() && heading.columns.size() < 2) return std::nullopt;
    return heading;
}

std::optional<double> takeWait(std::string_view& text) {
    static constexpr std::array<std::pair<std::string_view, double>, 7> kMicroseconds{
        {{"ns", 1e-3}, {"us", 1}, {"µs", 1}, {"ms", 1e3}, {"s", 1e6}, {"m", 60e6}, {"h", 3600e6}}};
    const auto value = parseDecimal(takeWord(text));
    const std::string_view unit = takeWord(text);
    for (const auto& [name, scale] : kMicroseconds) {
        if (value && unit == name) return *value * scale;
    }
    return std::nullopt;
}

bool isAddress(std::string_view word) {
    takePrefix(word, "0x");
    return (word.size() == 16 || (word.size() == 8 && !parseWhole(word))) &&
           std::ranges::all_of(word, isHexDigit);
}

bool isLockType(std::string_view word) {
    return word.size() > 2 && word.starts_with('(') && word.ends_with(')');
}

// The figures, and then "type caller", "pid comm", "address symbol (type)" or a cgroup's path.
std::optional<Contention> parseContention(std::string_view text, const WaitHeading& heading) {
    Contention row;
    row.figures.fill(kAbsent);
    for (const std::size_t column : heading.columns) {
        const auto value = column == Contended ? parseWhole(takeWord(text)) : takeWait(text);
        if (!value) return std::nullopt;
        row.figures[column] = *value;
    }
    if (std::string_view more = text; takeWait(more)) return std::nullopt;
    const std::string_view first = takeWord(text);
    row.name = trim(text);
    if (isAddress(first)) {
        row.address = first;
        if (const std::string_view last = takeLastWord(text); isLockType(last)) {
            row.type = last.substr(1, last.size() - 2);
            row.name = trim(text);
        }
        return row;
    }
    if (row.name.empty() && (first.starts_with('/') || heading.subject == "caller")) {
        row.name = first;
    } else {
        (parseWhole(first) || first == "-1" ? row.pid : row.type) = first;
    }
    return row.name.empty() ? std::nullopt : std::optional(row);
}

std::optional<std::string_view> parseStackFrame(std::string_view text) {
    const std::string_view address = takeWord(text);
    const bool hex =
        address.size() > 7 && address.starts_with("0x") && std::ranges::all_of(address.substr(2), isHexDigit);
    if (!hex || !isOneWord(text)) return std::nullopt;
    return trim(text);
}

bool opensContention(std::string_view line) {
    if (!line.empty() && isLetter(line[0])) return parseWaitHeading(line).has_value();
    if (line.starts_with("0x")) return parseStackFrame(line) || (isOneWord(line) && line.size() > 12);
    return parseWhole(takeWord(line)) && takeWait(line);
}

// A row that ends in an address is whole without its symbol, which may yet be on the next line.
void takeWrappedSymbol(Reading& in, Contention& row) {
    if (row.address.empty() || !row.type.empty()) return;
    std::string_view rest = in.peek();
    const std::string_view last = takeLastWord(rest);
    if (isLockType(last) && (rest.empty() || (row.name.empty() && isOneWord(rest)))) {
        row.type = last.substr(1, last.size() - 2);
        if (!rest.empty()) row.name = rest;
        in.swallow(1);
    } else if (row.name.empty() && rest.empty() &&
               (contains(last, "_") || last.starts_with('&') || last.ends_with("lock"))) {
        row.name = last;
        in.swallow(1);
    }
}

// Times with one of perf's units, which a damaged row would still have.
int waitsIn(std::string_view line) {
    int waits = 0;
    for (; !line.empty(); takeWord(line)) {
        std::string_view rest = line;
        waits += takeWait(rest) ? 1 : 0;
    }
    return waits;
}

// What perf prints at the end with -v, or when it has lost events.
bool isDebugOutput(std::string_view line) {
    const std::size_t colon = line.find(": ");
    return line.starts_with("histogram of") || line.starts_with("bad rate:") ||
           (colon != kNowhere && isOneWord(line.substr(0, colon)) &&
            parseWhole(trim(line.substr(colon + 1))));
}

class ContentionParser {
public:
    explicit ContentionParser(Reading& in) : in_(in) {}

    void readLine() {
        const std::string_view line = in_.line();
        if (line.empty() || (!isDigit(line[0]) && readRemark())) return;
        if (inOwnerStacks_ && isDigit(line[0]) && !isCaption(line)) return;
        if (line.starts_with("0x") && !in_.report().rows.empty()) return readFrame();
        if (isDigit(line[0]) && readRow()) return;
        if (opensContention(line) || (waitsIn(line) >= (in_.withinReport() ? 2 : 3) && line.back() != '.'))
            return in_.unreadable(headed_ ? "a row under its heading" : "a row with three waits and a name");
        inOwnerStacks_ = inOwnerStacks_ && !isCaption(line) && !isCommand(line);
        if (!inOwnerStacks_ || !isOneWord(line)) in_.passOver();
    }

private:
    bool readRemark() {
        const std::string_view line = in_.line();
        if (const auto heading = parseWaitHeading(line)) {
            heading_ = wholeHeading(*heading);
            headed_ = true;
            inOwnerStacks_ = false;
            in_.heading();
            in_.startRun();
        } else if (contains(line, "owner stack trace") && !isSentence(line)) {
            inOwnerStacks_ = true;
            in_.note("The stacks of the locks’ owners are left out. The rows are the waiters.");
        } else if (contains(line, "output for debug") ||
                   (line.starts_with("bad: ") && contains(line, "total:"))) {
            inDebugOutput_ = true;
            if (line.starts_with("bad:") && !line.starts_with("bad: 0,"))
                in_.note("perf could not use some of its events (" + excerpt(line, 60) + ").");
        } else {
            inDebugOutput_ = inDebugOutput_ && isDebugOutput(line);
            return inDebugOutput_;
        }
        return true;
    }

    WaitHeading wholeHeading(const WaitHeading& start) {
        if (!start.subject.empty()) return start;
        for (const char* joint : {" ", ""}) { // wrapped, or cut inside a word
            const auto whole = parseWaitHeading(std::string(in_.line()).append(joint).append(in_.peek()));
            if (!whole || whole->subject.empty()) continue;
            in_.swallow(1);
            return *whole;
        }
        return start;
    }

    void readFrame() {
        const std::string_view line = in_.line();
        const std::string_view frame = in_.mend(parseStackFrame).value_or(isOneWord(line) ? line : "");
        frame.empty() ? in_.unreadable("a stack frame")
                      : in_.addDetail({std::string(frame), kAbsent, Detail::Role::Stack});
    }

    bool readRow() {
        auto row = in_.mend([this](std::string_view text) { return parseContention(text, heading_); });
        // One figure and some words may be a sentence.
        if (!row || (heading_.columns.size() < 2 && (isCaption(in_.line()) || isSentence(in_.line()))))
            return false;
        takeWrappedSymbol(in_, *row);
        if (!headed_ && row->figures[MaxWait] < 0.98 * row->figures[AverageWait]) {
            in_.warn(
                "the longest wait would be below the average, so it is left out. Without the heading, the "
                "columns cannot be told.");
            row->figures[MaxWait] = kAbsent;
        }
        in_.addRow({row->name, row->address, row->type, row->pid, heading_.owners ? "owner" : ""},
                   row->figures);
        return true;
    }

    Reading& in_;
    WaitHeading heading_{{Contended, TotalWait, MaxWait, AverageWait}};
    bool headed_ = false;
    bool inOwnerStacks_ = false, inDebugOutput_ = false;
};

} // namespace

const Reader& perfLockReader() {
    static constexpr std::array<Label, 5> kLabels{
        {{"name", "name", "The function that asked for the lock; with -t the thread, and with -l the lock."},
         {"address", "address", "Where this one lock lies in memory."},
         {"type", "type", "The kind of lock. :R and :W are its readers and writers."},
         {"pid", "pid", "The thread’s number."},
         {"role", "role", "With -o the thread owned the lock, and the waits are those that it caused."}}};
    static const Reader kReader{
        {Format::PerfLock, "perf_lock", "perf lock contention", kLabels, kWaitFigures, "wait_total_us"},
        opensContention,
        [](Reading& in) {
            for (ContentionParser parser(in); in.advance();) parser.readLine();
        },
        nullptr,
        nullptr,
        "total wait"};
    return kReader;
}

} // namespace lockstep::reports
