#include "reports/call_graph.h"

#include <algorithm>
#include <array>

namespace lockstep::reports {
namespace {

constexpr double kNarrowestBar = 0.002;
constexpr std::size_t kMostBars = 1500;

struct Votes {
    std::size_t fractal = 0, graph = 0;
};

// Siblings of a fractal add up to 100, and often to more than their parent. Those of a graph never do.
void vote(std::span<const Detail> calls, double entry, Votes& votes) {
    struct Parent {
        double percent, children = 0;
    };
    std::vector<Parent> path{{present(entry) ? entry : 100}};
    const auto leaveTo = [&](std::size_t size) {
        for (; path.size() > size; path.pop_back()) {
            const Parent& parent = path.back();
            if (parent.children > parent.percent * 1.001 + 0.1) {
                ++votes.fractal;
            } else if (parent.children > 0 && parent.children < 95) {
                ++votes.graph;
            }
        }
    };
    for (const Detail& call : calls) {
        leaveTo(static_cast<std::size_t>(call.depth) + 1);
        if (call.name == "[...]") votes.fractal += 2;
        if (present(call.amount)) path.back().children += call.amount;
        path.push_back({present(call.amount) ? call.amount : path.back().percent});
    }
    leaveTo(0);
}

// What a graph without its entry line adds up to: the first percentage on each path from the top.
double topShares(std::span<const Detail> calls) {
    double sum = 0;
    int counted = std::numeric_limits<int>::max();
    for (const Detail& call : calls) {
        if (call.depth > counted) continue;
        counted = present(call.amount) ? call.depth : std::numeric_limits<int>::max();
        sum += present(call.amount) ? call.amount : 0;
    }
    return sum > 0 ? std::min(sum, 100.0) : 100;
}

std::vector<int> pathTo(std::span<const Detail> calls, int node) {
    std::vector<int> path;
    for (int at = node; at >= 0; --at) {
        const int depth = calls[static_cast<std::size_t>(at)].depth;
        if (path.empty() || depth < calls[static_cast<std::size_t>(path.back())].depth) path.push_back(at);
    }
    std::ranges::reverse(path);
    return path;
}

// By the starts of their names. These pairs are on most stacks, and never the other way round.
bool isKnownToCall(std::string_view caller, std::string_view callee) {
    static constexpr auto kPairs = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"entry_SYSCALL", "do_syscall"},
         {"do_syscall", "__x64_sys_"},
         {"do_syscall", "x64_sys_call"},
         {"el0_svc", "do_el0_svc"},
         {"ret_from_fork", "kthread"},
         {"worker_thread", "process_"},
         {"__libc_start", "main"},
         {"cpu_startup_entry", "do_idle"},
         {"_raw_spin_lock", "native_queued_spin"},
         {"_raw_spin_lock", "queued_spin"},
         {"_raw_spin_lock", "__pv_queued_spin"}});
    return std::ranges::any_of(kPairs, [=](const auto& pair) {
        return caller[0] == pair.first[0] && caller.starts_with(pair.first) &&
               callee.starts_with(pair.second);
    });
}

// Above 0 if the row's graph seems to run from callers to callees, and below 0 if the other way.
int leaningOf(const Report& report, std::size_t row) {
    const std::span<const Detail> calls = report.detailsOf(row);
    const std::string& shares = report.text(row, "shares");
    const std::string_view symbol = shares.empty() ? std::string_view() : report.text(row, 0);
    int leaning = 0;
    double belowEntry = 0;
    bool recurs = false;
    std::vector<std::string_view> path;
    for (std::size_t at = 0; at < calls.size(); ++at) {
        const Detail& call = calls[at];
        const bool last = at + 1 == calls.size() || calls[at + 1].depth <= call.depth;
        path.resize(static_cast<std::size_t>(call.depth));
        if (!path.empty() && !call.name.empty() && !path.back().empty()) {
            leaning += isKnownToCall(path.back(), call.name) ? 2 : 0;
            leaning -= isKnownToCall(call.name, path.back()) ? 2 : 0;
        }
        path.emplace_back(call.name);
        const bool fromEntry = path[0] == symbol;
        if (call.depth == 1 && fromEntry && call.name != "[...]") belowEntry += call.amount;
        if (call.name != symbol || call.depth == 0) continue;
        recurs = recurs || fromEntry;
        leaning += last && !fromEntry ? 1 : 0; // a chain ends where its samples fell
    }
    // Callees can have only those samples that did not fall in the entry itself.
    const double inCallees =
        shares == "self" ? 0 : report.number(row, "percent") - report.number(row, "self_percent");
    return leaning - (!recurs && belowEntry > inCallees + 0.05 ? 1 : 0);
}

bool settleSharesOf(Report& report, const Run& run) {
    const std::size_t column = report.figureIndex("percent");
    Votes votes;
    for (std::size_t row = run.firstRow; row < run.endRow; ++row) {
        if (!report.detailsOf(row).empty()) vote(report.detailsOf(row), report.number(row, column), votes);
    }
    const bool fractal = votes.fractal > 0 && votes.fractal >= votes.graph;

    std::vector<double> path;
    for (std::size_t row = run.firstRow; row < run.endRow; ++row) {
        double& entry = report.numbers[row * report.schema->figures.size() + column];
        if (!present(entry)) entry = fractal ? 100 : topShares(report.detailsOf(row));
        path.assign(1, entry);
        for (std::size_t at = report.rows[row].firstDetail; at < report.rows[row].endDetail; ++at) {
            Detail& call = report.details[at];
            path.resize(static_cast<std::size_t>(call.depth) + 1);
            if (!present(call.amount)) {
                call.amount = path.back();
            } else if (fractal) {
                call.amount = path.back() * std::min(call.amount, 100.0) / 100;
            }
            path.push_back(call.amount);
        }
    }
    return fractal;
}

} // namespace

bool settleShares(Report& report) {
    bool fractal = false;
    for (const Run& run : report.runs) fractal = settleSharesOf(report, run) || fractal;
    return fractal;
}

void settleDirections(Report& report) {
    constexpr int kBeyondDoubt = 50;
    for (const Run& run : report.runs) {
        int leaning = 0;
        for (std::size_t row = run.firstRow; row < run.endRow && std::abs(leaning) < kBeyondDoubt; ++row) {
            if (!report.detailsOf(row).empty()) leaning += leaningOf(report, row);
        }
        for (std::size_t row = run.firstRow; row < run.endRow; ++row) {
            const std::string& shares = report.text(row, "shares");
            const bool toCallees =
                leaning == 0 ? shares == "children" : leaning > 0; // or else perf's default
            if (leaning != 0 || !shares.empty())
                report.setText(row, "order", toCallees ? "callees" : "callers");
        }
    }
}

Flame flameOf(const Report& report, std::size_t row, int zoom) {
    const std::span<const Detail> calls = report.detailsOf(row);
    if (report.format() != Format::PerfReport || calls.empty()) return {};
    if (zoom >= std::ssize(calls)) zoom = -1;

    Flame flame;
    flame.towardsCallers = report.text(row, "order") == "callers";
    const std::string& symbol = report.text(row, "symbol");
    flame.bars.push_back({.name = symbol, .percent = report.number(row, "percent")});
    // perf often repeats the entry as the only root.
    const bool repeats = calls[0].name == symbol && std::ranges::count(calls, 0, &Detail::depth) == 1;
    // Whole stacks lead up to the entry, so it must not seem to call their roots.
    const bool wholeStacks =
        report.text(row, "shares") == "self" ||
        std::ranges::any_of(calls, [&](const Detail& call) { return call.depth > 0 && call.name == symbol; });
    if (!repeats && wholeStacks && report.text(row, "order") == "callees")
        flame.bars[0].name = "all its samples";
    if (repeats && zoom <= 0) zoom = 0;
    if (repeats && calls[0].amount >= flame.bars[0].percent - 0.011) flame.bars.clear();
    if (repeats && zoom == 0 && !flame.bars.empty()) zoom = -1;
    for (const int node : pathTo(calls, zoom)) {
        const Detail& call = calls[static_cast<std::size_t>(node)];
        flame.bars.push_back({call.name, node, static_cast<int>(flame.bars.size()), 0, 1, call.amount});
    }

    struct Room {
        double next, end;
    };
    const double whole = std::max(flame.bars.back().percent, 1e-9);
    const int top = zoom < 0 ? 0 : calls[static_cast<std::size_t>(zoom)].depth + 1;
    const int base = static_cast<int>(flame.bars.size());
    std::vector<Room> rooms{{0, 1}};
    flame.depths = base;
    for (int node = zoom + 1; node < std::ssize(calls); ++node) {
        const Detail& call = calls[static_cast<std::size_t>(node)];
        if (call.depth < top) break;
        rooms.resize(static_cast<std::size_t>(call.depth - top) + 1);
        const double left = rooms.back().next;
        const double width = std::clamp(rooms.back().end - left, 0.0, call.amount / whole);
        rooms.back().next += width;
        rooms.push_back({left, left + width});
        if (width < kNarrowestBar || flame.bars.size() >= kMostBars) {
            ++flame.hidden;
            continue;
        }
        flame.bars.push_back({call.name, node, base + call.depth - top, left, width, call.amount});
        flame.depths = std::max(flame.depths, flame.bars.back().depth + 1);
    }
    return flame;
}

} // namespace lockstep::reports
