// perf lock contention, as tools/perf/builtin-lock.c prints it.
#include <array>

#include "reports/reading.h"

namespace lockstep::reports {
namespace {

struct Contention {
    std::array<double, 4> figures{};
    std::string_view name, address, type, pid;
};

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

// The four figures, and then "type caller", "pid comm", "address symbol (type)" or a cgroup's path.
std::optional<Contention> parseContention(std::string_view text) {
    Contention row;
    for (std::size_t column = 0; column < row.figures.size(); ++column) {
        const auto value = column == 0 ? parseWhole(takeWord(text)) : takeWait(text);
        if (!value) return std::nullopt;
        row.figures[column] = *value;
    }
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
    if (first.starts_with('/') && row.name.empty()) {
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
    if (line.starts_with("contended")) return contains(line, "total wait");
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

// Whether it has a time with one of perf's units, as a damaged row still would.
bool hasWaits(std::string_view line) {
    int waits = 0;
    for (; !line.empty(); takeWord(line)) {
        std::string_view rest = line;
        waits += takeWait(rest) ? 1 : 0;
    }
    return waits >= 2;
}

void readContentionLine(Reading& in) {
    const std::string_view line = in.line();
    if (line.starts_with("contended") && contains(line, "total wait")) return in.heading();
    if (line.starts_with("bad:")) {
        if (!line.starts_with("bad: 0,"))
            in.note("perf could not use some of its events (" + std::string(line.substr(0, 60)) + ").");
    } else if (line.starts_with("0x") && !in.report().rows.empty()) {
        const std::string_view frame = in.mend(parseStackFrame).value_or(isOneWord(line) ? line : "");
        frame.empty() ? in.unreadable("a stack frame")
                      : in.addDetail({std::string(frame), kAbsent, Detail::Role::Stack});
    } else if (auto row = parseWhole(firstWord(line)) ? in.mend(parseContention) : std::nullopt) {
        takeWrappedSymbol(in, *row);
        in.addRow({row->name, row->address, row->type, row->pid}, row->figures);
    } else if (opensContention(line) || (hasWaits(line) && line.back() != '.')) {
        in.unreadable("a row with three waits and a name");
    } else {
        in.passOver();
    }
}

} // namespace

const Reader& perfLockReader() {
    using Kind = Figure::Kind;
    using Fold = Figure::Fold;
    static constexpr std::array<Label, 4> kLabels{
        {{"name", "name", "The function that asked for the lock; with -t the thread, and with -l the lock."},
         {"address", "address", "Where this one lock lies in memory."},
         {"type", "type", "The kind of lock. :R and :W are its readers and writers."},
         {"pid", "pid", "The thread that waited."}}};
    static constexpr std::array<Figure, 4> kFigures{
        {{"contended", "contended", Kind::Count, Fold::Sum, "Acquisitions that had to wait."},
         {"wait_total_us", "total wait", Kind::Microseconds, Fold::Sum,
          "All waits added up over all CPUs, so it can exceed the run’s length."},
         {"wait_max_us", "max wait", Kind::Microseconds, Fold::Max, "The longest single wait."},
         {"wait_avg_us", "avg wait", Kind::Microseconds, Fold::Mean, "The total wait over the waits.",
          "contended"}}};
    static const Reader kReader{
        {Format::PerfLock, "perf_lock", "perf lock contention", kLabels, kFigures, "wait_total_us"},
        opensContention,
        [](Reading& in) {
            while (in.advance()) readContentionLine(in);
        }};
    return kReader;
}

} // namespace lockstep::reports
