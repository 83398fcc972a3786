// perf report --stdio, and text copied from its interactive view.
#include <array>
#include <utility>

#include "reports/call_graph.h"
#include "reports/perf_entry.h"
#include "reports/prose.h"
#include "reports/reading.h"

namespace lockstep::reports {
namespace {

constexpr int kDeepestCall = 4096;

// A function, as opposed to prose. Only C++ and "(inlined)" bring spaces.
bool isSymbol(std::string_view name) {
    if (name.empty() || contains(name, "%--") || contains(name, " |")) return false;
    if (name == "[...]" || name == "(nil)" || name == "[unknown]") return true;
    if (!isLetter(name[0]) && !isDigit(name[0]) && !contains("_.(<*", name.substr(0, 1))) return false;
    if (contains(".,:?!", name.substr(name.size() - 1))) return false;
    return isOneWord(name) || contains(name, "::") || name.ends_with(" (inlined)") ||
           name.starts_with("operator");
}

// The bars and blanks with which a line of a tree starts.
struct Margin {
    int bars = 0;
    std::size_t width = 0;
    bool endsInBar = false;
    bool spaced = false; // its runs of blanks have survived
};

Margin takeMargin(std::string_view& text) {
    const std::string_view margin = takeWhile(text, [](char c) { return isBlank(c) || c == '|'; });
    return {static_cast<int>(std::ranges::count(margin, '|')), margin.size(), margin.ends_with('|'),
            contains(margin, "   ") && isBlank(margin[0])};
}

bool opensPerf(std::string_view line) {
    std::string_view rest = line;
    const bool folds = takeFoldSign(rest);
    if (takePercent(rest))
        return folds || rest.starts_with("  ") || findPrivilege(rest) != kNowhere || takePercent(rest);
    return line.starts_with("Samples:") || line.starts_with("# Samples:") ||
           line.starts_with("# Event count");
}

// A line of a tree that has come to its name cannot go on with another margin.
bool endsPerfLine(std::string_view line, std::string_view next) {
    if (trim(next).empty() || (!isBlank(next[0]) && next[0] != '|')) return false;
    if (parsePerfLine(trim(line), {})) return true;
    takeMargin(line);
    return !line.empty() && !line.starts_with('#') && !opensPerf(line) && !takePercent(line) &&
           !line.ends_with("--");
}

// What perf itself prints after a #, as opposed to a prompt or a Markdown heading.
bool isPerfComment(std::string_view text) {
    return text.empty() || contains(".(=", text.substr(0, 1)) || contains(text, " : ") ||
           text.starts_with("To display") || text.starts_with("Total Lost");
}

void settlePerf(Reading& in) {
    dropCarriedOver(in.report(), {"event"}, {"events", "total_events"});
    if (settleShares(in.report()))
        in.note(
            "The graph’s percentages were shares of their parent. They are shown as shares of all samples.");
    settleDirections(in.report());
}

class PerfParser {
public:
    explicit PerfParser(Reading& in) : in_(in) {}

    void readLine() {
        const std::string_view line = in_.line();
        const int connectors = std::exchange(connectors_, 0);
        if (line.empty()) {
            chainOpen_ = false;
            connectors_ = connectors; // their trailing blanks can wrap to a line of their own
        } else if (line.find_first_not_of("| \t") == kNowhere) {
            connectors_ = connectors + 1;
            connectorBars_ = static_cast<int>(std::ranges::count(line, '|'));
        } else if (!readPercentLine() && !readBranch(connectors) && !readHeading() &&
                   !readChainLink(connectors)) {
            passOver();
        }
    }

private:
    // A run of calls without a fork. Whatever branches off next hangs from its last.
    struct Chain {
        int bars;           // that stood before it and belonged to its ancestors
        bool more;          // its own bar runs on, to a sibling
        std::size_t column; // of its dashes, or its name in the interactive view
        int depth;          // of its last call
    };

    bool readHeading() {
        std::string_view line = in_.line();
        const bool comment = takePrefix(line, "#");
        line = trimFront(line);
        const PerfColumns columns = line.empty() || line[0] > 'Z' ? PerfColumns() : perfColumnsIn(line);
        const bool allKnown = std::ranges::count(columns, PerfColumn::Other) == 0;
        if (std::ranges::any_of(columns, isMainShare) && !isSentence(line) &&
            (comment || contains(line, "  ") || contains(line, "Symbol") ||
             (allKnown && columns.size() > 1))) {
            readColumnNames(line);
        } else if (line.starts_with("Samples:") || line.starts_with("Event count")) {
            readTotals(line);
        } else if (line.starts_with("Total Lost Samples:") && !line.ends_with(" 0")) {
            in_.warn("perf lost samples, so the percentages may be skewed.");
        } else if (!comment) {
            return false;
        } else if (!isPerfComment(line)) {
            in_.prose();
        }
        closeTree();
        return true;
    }

    void startHeading() {
        in_.heading();
        if (std::exchange(headed_, true)) return;
        event_.clear();
        total_ = kAbsent;
    }

    // One run has a heading for each of its events.
    void endHeading() {
        if (!std::exchange(headed_, false)) return;
        if (!firstEvent_.empty() && !event_.empty() && event_ != firstEvent_ && !in_.interrupted()) return;
        in_.startRun();
        firstEvent_ = event_;
    }

    void readColumnNames(std::string_view line) {
        startHeading();
        std::string names(line);
        if (!contains(names, "Symbol") && !perfColumnsIn(in_.peek()).empty()) { // wrapped
            names.append(" ").append(in_.peek());
            in_.swallow(1);
        }
        columns_ = perfColumnsIn(names);
        hasSymbols_ = std::ranges::count(columns_, PerfColumn::Symbol) > 0;
    }

    void readTotals(std::string_view line) {
        startHeading();
        if (line.starts_with("Samples:")) {
            const std::string_view event = after(line, "'");
            event_ = event.substr(0, event.find('\''));
            total_ = kAbsent;
        }
        const auto parseTotal = [](std::string_view text) {
            return parseWhole(firstWord(after(text, "(approx.):")));
        };
        if (const auto total = in_.mend(parseTotal)) {
            total_ = *total;
            in_.understood();
        } else if (contains(line, "Event count")) {
            in_.unreadable("the event count");
        }
    }

    bool readPercentLine() {
        std::string_view rest = in_.line();
        const bool folds = takeFoldSign(rest);
        auto entry = takeShares(rest, columns_);
        if (!entry || rest.starts_with('-')) return false;
        rest = trim(withoutMargin(rest));
        if (isSentence(rest.substr(0, findPrivilege(rest)))) return false;
        if (std::string_view delta = rest; takeFoldSign(delta) && takePercent(delta))
            return false; // perf diff
        const bool single = entry->shareCount == 1;
        const bool named = !columns_.empty();
        if (const auto whole =
                in_.mend([this](std::string_view text) { return parsePerfLine(text, columns_); })) {
            addEntry(*whole);
            interactive_ = folds;
        } else if (single && inTree_ && readListedChain(entry->shares[0], rest)) {
            return true;
        } else if (single && (interactive_ || folds) && isSymbol(rest) &&
                   (inTree_ || !named || hasSymbols_)) {
            readFoldedCall(entry->shares[0], rest);
        } else if (named && !hasSymbols_ && (headed_ || !in_.interrupted()) &&
                   !rest.empty()) { // sorted by command or object alone
            entry->middle = rest;
            addEntry(*entry);
        } else if (!in_.withinReport() && !contains(rest, "[") && !single) { // another tool's table
            return false;
        } else {
            in_.unreadable("an entry with [k] or [.] before its symbol");
            closeTree();
        }
        return true;
    }

    void addEntry(const PerfLine& line) {
        const PerfEntry entry = entryFrom(line, columns_);
        endHeading();
        in_.addRow({entry.symbol, entry.command, entry.object, entry.cpu, entry.other, event_,
                    entry.withChildren ? "children" : "self"},
                   std::array{entry.percent, entry.self, entry.samples,
                              std::round(entry.percent / 100 * total_), total_});
        closeTree();
        inTree_ = true;
    }

    // A graph can be posted without its entry. Its first call stands in, and settleShares() adds it up.
    void needEntry(std::string_view name) {
        if (inTree_) return;
        endHeading();
        in_.addRow({name, "", "", "", "", event_}, std::array{kAbsent, kAbsent, kAbsent, kAbsent, total_});
        in_.warn(
            "this call graph has no entry line. Its row is named after its first call, and adds up its top "
            "branches.");
        inTree_ = true;
    }

    void addCall(std::string_view name, double percent, int depth) {
        if (depth > kDeepestCall) return in_.warn("the call graph is too deep here.");
        in_.addDetail({std::string(name), percent, Detail::Role::Call, depth});
    }

    void openChain(Chain chain, std::string_view name, double percent) {
        needEntry(name);
        chain.depth = chains_.empty() ? 0 : chains_.back().depth + 1;
        chains_.push_back(chain);
        addCall(name, percent, chain.depth);
        chainOpen_ = true;
    }

    // "|--12.34%--name", " --12.34%-- name" or "---name". The bars give the shape even when the blanks are
    // gone: a chain is an ancestor if its own bars, and the one to its next sibling, all stand before this
    // line.
    bool readBranch(int connectors) {
        std::string_view rest = in_.indented();
        Margin margin = takeMargin(rest);
        if (!takePrefix(rest, "--")) return false;
        const auto percent = takePercent(rest);
        const bool dashes = takePrefix(rest, percent ? "--" : "-");
        std::string_view name = trim(rest);
        if (percent ? !dashes : connectors == 0) return false;
        if (name.empty() && isSymbol(in_.peek())) {
            name = in_.peek();
            in_.swallow(1);
        }
        const bool counted = !percent && contains(name, "--");
        if (name.empty() || contains(name, "%--") || contains(name, " |") || counted ||
            (!percent && !isSymbol(name)))
            return false;

        if (indentedTree_ &&
            !isBlank(in_.indented()[0])) { // wrapped: the rest of its margin is the line above
            margin.bars += connectors > 1 ? connectorBars_ : 0;
            in_.note("Wrapped lines leave the shape of the call graph partly a guess.");
        }
        const int bars = margin.bars - (margin.endsInBar ? 1 : 0);
        const auto isAncestor = [&](const Chain& chain) {
            return chain.bars + (chain.more ? 1 : 0) <= bars &&
                   (!margin.spaced || chain.column < margin.width);
        };
        while (!chains_.empty() && !isAncestor(chains_.back())) chains_.pop_back();
        indentedTree_ = indentedTree_ || margin.spaced;
        openChain({bars, margin.endsInBar, margin.width, 0}, name, percent.value_or(kAbsent));
        return true;
    }

    // In the interactive view only the indentation nests a call. Without it, one that fits its predecessor
    // does.
    void readFoldedCall(double percent, std::string_view name) {
        const std::size_t column = in_.indented().find_first_not_of(" \t+-");
        if (in_.indented().size() == in_.line().size() && inTree_) {
            in_.note("Without its indentation, the shape of the call graph is partly a guess.");
            if (!expanded_ && !chains_.empty()) chains_.pop_back();
        } else {
            while (!chains_.empty() && chains_.back().column >= column) chains_.pop_back();
        }
        expanded_ = in_.line().starts_with('-');
        interactive_ = true;
        openChain({0, false, column, 0}, name, percent);
    }

    // -g flat prints a percentage and then the chain, a call a line. -g folded prints "12.34% a;b;c".
    bool readListedChain(double percent, std::string_view calls) {
        if (interactive_) return false;
        const std::string& symbol = in_.report().text(in_.report().rows.size() - 1, 0);
        if (calls.empty() && isSymbol(in_.peek())) {
            calls = in_.peek();
            in_.swallow(1);
        } else if (!isOneWord(calls) || (!contains(calls, ";") && calls != symbol)) {
            return false;
        }
        chains_.clear();
        for (; !calls.empty(); calls = after(calls, ";"))
            openChain({}, calls.substr(0, calls.find(';')), std::exchange(percent, kAbsent));
        return true;
    }

    // A bare name, which the call above leads to.
    bool readChainLink(int connectors) {
        std::string_view name = in_.indented();
        const Margin margin = takeMargin(name);
        const bool folds = interactive_ && takeFoldSign(name);
        name = withoutMargin(name);
        if (!inTree_ || !isSymbol(name) || (margin.width == 0 && !folds && namesARun(name))) return false;
        if (interactive_ && chains_.empty() && (folds || margin.width > 0)) {
            openChain({0, false, in_.indented().find_first_not_of(" \t+-"), 0}, name, kAbsent);
            return true;
        }
        if (!chainOpen_ ||
            ((indentedTree_ || interactive_) && margin.width == 0 && connectors == 0 && !folds))
            return false;
        addCall(name, kAbsent, ++chains_.back().depth);
        return true;
    }

    void passOver() {
        const std::string_view line = in_.line();
        if (contains(line, "%--") || (inTree_ && line.starts_with('|')))
            return in_.unreadable("a branch of a call graph");
        if (findPrivilege(line) != kNowhere && (inTree_ || contains(line, "%"))) {
            in_.unreadable("an entry");
        } else {
            in_.passOver();
        }
        if (!isGap(line)) closeTree();
    }

    void closeTree() {
        chains_.clear();
        inTree_ = chainOpen_ = indentedTree_ = false;
    }

    Reading& in_;
    PerfColumns columns_;
    bool hasSymbols_ = false;
    bool headed_ = false;            // since the last row
    std::string event_, firstEvent_; // the latest, and the run's first
    double total_ = kAbsent;

    std::vector<Chain> chains_;
    bool inTree_ = false; // calls belong to the last row
    bool chainOpen_ = false, indentedTree_ = false, interactive_ = false, expanded_ = false;
    int connectors_ = 0;    // lines of nothing but bars, just above this one
    int connectorBars_ = 0; // in the last of them
};

} // namespace

const Reader& perfReportReader() {
    using Kind = Figure::Kind;
    using Fold = Figure::Fold;
    static constexpr std::array<Label, 8> kLabels{
        {{"symbol", "Symbol", "The function in which the samples fell."},
         {"command", "Command", "The thread that was running."},
         {"object", "Shared Object", "The program, library or kernel that holds the function."},
         {"cpu", "CPU", "Where the samples fell."},
         {"other", "Other", "A further column by which the report was sorted."},
         {"event", "", "What was sampled."},
         {"shares", "", "Whether the share includes the entry’s callees, as perf’s Children does."},
         {"order", "", "Whether the call graph leads to the entry’s callees or its callers."}}};
    static constexpr std::array<Figure, 5> kFigures{
        {{"percent", "Share", Kind::Percent, Fold::Sum,
          "Of all samples. Beside Self it is perf’s Children, which includes callees, so the column can pass "
          "100%."},
         {"self_percent", "Self", Kind::Percent, Fold::Sum,
          "Samples in the function itself, without its callees."},
         {"samples", "Samples", Kind::Count, Fold::NotCompared,
          "How many samples fell in the function itself."},
         {"events", "Events", Kind::Count, Fold::Sum,
          "The share times the report’s event count, often CPU cycles. Unlike a share, it compares across "
          "reports."},
         {"total_events", "", Kind::Count, Fold::NotCompared, "The report’s event count."}}};
    static const Reader kReader{
        {Format::PerfReport, "perf_report", "perf report", kLabels, kFigures, "percent"},
        opensPerf,
        [](Reading& in) {
            for (PerfParser parser(in); in.advance();) parser.readLine();
        },
        endsPerfLine,
        settlePerf,
        "[k]"};
    return kReader;
}

} // namespace lockstep::reports
