// /proc/lock_stat, as kernel/locking/lockdep_proc.c prints it.
#include <fmt/format.h>

#include <array>

#include "base/lock_stat.h"
#include "reports/reading.h"

namespace lockstep::reports {
namespace {

constexpr std::size_t kLockColumns = 12;
constexpr std::size_t kFirstOfHolds = 6; // the columns on holds mirror those on waits
constexpr std::size_t kTimeWidth = 14;   // the kernel cuts a longer time here
constexpr std::size_t kSitesInList = 4;

struct LockRow {
    std::string_view name;
    std::array<double, kLockColumns> figures{};
    bool lostDigits = false;
};

struct LockSite {
    std::string_view lock, symbol;
    double count = 0;
};

// The kernel's documentation numbers the lines of its example. No C expression starts with a number.
std::string_view withoutLineNumber(std::string_view text) {
    std::string_view rest = text;
    return parseWhole(takeWord(rest)) ? trim(rest) : trim(text);
}

// Two decimals, or else the full width. Anything else has lost its end.
std::optional<double> parseLockTime(std::string_view word) {
    const bool whole = word.size() >= kTimeWidth || (word.size() > 3 && word[word.size() - 3] == '.');
    return whole ? parseDecimal(word) : std::nullopt;
}

// For each printed column, its figure.
using LockLayout = std::span<const std::size_t>;
constexpr std::array<std::size_t, kLockColumns> kVersion4{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
constexpr std::array<std::size_t, kLockColumns - 2> kVersion3{0, 1, 2, 3, 4, 6, 7, 8, 9, 10}; // no averages

// Adds the columns that the text names. Returns false if it has any other word.
bool takeLockColumns(std::string_view text, std::vector<std::size_t>& layout) {
    const std::span<const LockStatColumn> columns = lockStatColumns();
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
        const auto found = std::ranges::find(columns, word, &LockStatColumn::heading);
        if (found == columns.end()) return false;
        layout.push_back(static_cast<std::size_t>(found - columns.begin()));
    }
    return true;
}

// With no layout it is one of the kernel's. Counts and times are told apart by their form, so part of a 0.4
// row never passes for a 0.3 row.
std::optional<LockRow> parseLockRow(std::string_view text, LockLayout layout = {}) {
    const std::size_t colon = text.rfind(':');
    if (colon == kNowhere) return std::nullopt;
    LockRow row{withoutLineNumber(text.substr(0, colon))};
    text.remove_prefix(colon + 1);
    std::array<std::string_view, kLockColumns> words;
    std::size_t count = 0;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
        if (count == kLockColumns) return std::nullopt;
        words[count++] = word;
    }
    if (layout.empty()) layout = count == kLockColumns ? LockLayout(kVersion4) : LockLayout(kVersion3);
    if (row.name.empty() || count != layout.size()) return std::nullopt;

    row.figures.fill(kAbsent);
    for (std::size_t at = 0; at < count; ++at) {
        const bool isTime = lockStatColumns()[layout[at]].isTime;
        const auto value = isTime ? parseLockTime(words[at]) : parseWhole(words[at]);
        if (!value) return std::nullopt;
        row.figures[layout[at]] = *value;
        row.lostDigits = row.lostDigits || (isTime && !contains(words[at], "."));
    }
    return row;
}

// A class is named by a C expression, which has a blank only after a comma.
bool isOddLockName(std::string_view name) {
    for (std::size_t at = 1; at < name.size(); ++at) {
        if (name[at] == '|' || (isBlank(name[at]) && name[at - 1] != ',') ||
            (name[at] == '&' && name[at - 1] == ':'))
            return true;
    }
    return false;
}

// Whether it has as many of the kernel's times as even a damaged row would.
bool hasLockTimes(std::string_view text) {
    int times = 0;
    int counts = 0;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
        times += parseLockTime(word) ? 1 : 0;
        counts += parseWhole(word) ? 1 : 0;
    }
    return times >= 3 && counts >= 2;
}

// name count [<address>] symbol
std::optional<LockSite> parseLockSite(std::string_view text) {
    const std::size_t open = text.find("[<");
    const std::size_t close = text.find(">]", open);
    if (close == kNowhere) return std::nullopt;
    std::string_view lock = text.substr(0, open);
    const auto count = parseWhole(takeLastWord(lock));
    const std::string_view symbol = trim(text.substr(close + 2));
    if (!count || symbol.empty() || contains(symbol, "[<")) return std::nullopt;
    return LockSite{withoutLineNumber(lock), symbol, *count};
}

std::string_view classOf(std::string_view name) {
    return name.ends_with("-W") || name.ends_with("-R") ? name.substr(0, name.size() - 2) : name;
}

bool opensLockStat(std::string_view line) {
    const std::size_t colon = line.rfind(':');
    if (colon != kNowhere && colon > 0 && !isDigit(line[colon - 1]) &&
        mostlyNumbers(line.substr(colon + 1), 2))
        return true;
    const auto site = parseLockSite(line);
    return line.starts_with("lock_stat version") || parseLockRow(line) || (site && !site->lock.empty());
}

// After a whole row only more digits can follow, and after a site only more of its symbol, or its module.
bool endsLockLine(std::string_view line, std::string_view next) {
    if (parseLockRow(line)) return !isDigit(next[0]);
    const std::string_view word = firstWord(next);
    if (word.empty() || !parseLockSite(line)) return false;
    return word == firstWord(line) || word.starts_with("--") ||
           (isBlank(next[0]) && word[0] != '[' && word[0] != '(');
}

class LockStatParser {
public:
    explicit LockStatParser(Reading& in) : in_(in) {}

    void readLine() {
        const std::string_view line = withoutLineNumber(in_.line());
        if (in_.line().empty() || (line.empty() && numbered_)) return;
        if (!line.empty() && line.find_first_not_of('-') == kNowhere) {
            secondList_ = secondList_ || sites_ > 0;
        } else if (line.starts_with("lock_stat version")) {
            readVersion(trim(after(line, "version")));
        } else if (line.starts_with("*WARNING*")) {
            in_.warn("the kernel had turned lock debugging off, so these counts stopped early.");
        } else if (!readRow() && !readSite() && !readHeading(line)) {
            complain();
        }
    }

private:
    void readVersion(std::string_view version) {
        in_.heading();
        in_.startRun();
        layout_.clear();
        numbered_ = isDigit(in_.line()[0]);
        if (version != "0.2" && version != "0.3" && version != "0.4")
            in_.warn("only versions 0.3 and 0.4 are known. The columns are taken to be theirs.");
    }

    // People cut columns out, to fit a mail.
    bool readHeading(std::string_view line) {
        const bool named = firstWord(line) == "class" && firstWord(after(line, "class")) == "name";
        if (named) line = after(line, "name");
        std::vector<std::size_t> layout;
        bool whole = takeLockColumns(line, layout);
        if (layout.size() < (named ? 1U : 2U))
            return contains(line, "time-max") && !contains(line, ":"); // a piece of one
        for (std::vector<std::size_t> more; whole && takeLockColumns(in_.peek(), more) && !more.empty();
             more.clear()) {
            layout.insert(layout.end(), more.begin(), more.end());
            in_.swallow(1);
        }
        // A piece of the kernel's own heading says nothing about the rows.
        whole = whole && (named || !headed_);
        layout_ = whole ? layout : std::vector<std::size_t>();
        headed_ = true;
        in_.heading();
        in_.startRun();
        return true;
    }

    std::optional<LockRow> mendRow() {
        const auto startsWithLayout = [this](LockLayout usual) {
            return std::ranges::mismatch(layout_, usual).in1 == layout_.end();
        };
        // Such a heading may have been cut short above whole rows.
        if (startsWithLayout(kVersion3) || startsWithLayout(kVersion4)) {
            auto row = in_.mend([](std::string_view text) { return parseLockRow(text); });
            if (row || layout_.empty()) return row;
        }
        return in_.mend([this](std::string_view text) { return parseLockRow(text, layout_); });
    }

    bool readRow() {
        const std::size_t colon = in_.line().rfind(':');
        if (colon == kNowhere) return false;
        const std::string_view first = firstWord(in_.line().substr(colon + 1));
        if (!first.empty() && !isDigit(first[0])) return false;
        auto row = mendRow();
        if (!row) return false;

        settleAverage(*row, 0);
        settleAverage(*row, kFirstOfHolds);
        const bool pairs = row->name.ends_with("-R") && classOf(row->name) == class_ && sites_ == 0;
        if (!pairs) firstOfClass_ = in_.report().rows.size();
        class_ = classOf(row->name);
        sites_ = 0;
        secondList_ = false;
        headed_ = false;
        in_.addRow({row->name}, row->figures);
        if (isOddLockName(row->name)) in_.doubt();
        if (row->lostDigits)
            in_.warn("a time fills all 14 characters, so the kernel may have cut digits off it.");
        return true;
    }

    // Some kernels divide by only 32 bits of the count.
    void settleAverage(LockRow& row, std::size_t first) {
        const double count = row.figures[first + 1];
        const double exact = count == 0 ? 0 : row.figures[first + 4] / count;
        double& printed = row.figures[first + 5];
        if (!present(exact) || std::abs(printed - exact) <= 0.011 + exact / 100) return;
        if (present(printed))
            in_.note("Some printed averages are not the total over the count. They were worked out afresh.");
        printed = exact;
    }

    bool readSite() {
        const std::string_view line = in_.line();
        const bool ours = !class_.empty() && line.starts_with(class_);
        if (!ours && !contains(line, "[<")) return false;
        const auto site = in_.mend(parseLockSite);
        if (!site) return false;
        if (class_.empty() || site->lock != class_) {
            in_.warn("this call site does not follow a row of its lock, so it was left out.");
            return true;
        }
        const bool holder = secondList_ || sites_ >= kSitesInList;
        ++sites_;
        in_.addDetail(
            {std::string(site->symbol), site->count, holder ? Detail::Role::Holder : Detail::Role::Waiter});
        if (in_.peek().starts_with('[') && in_.peek().ends_with(']') && isLetter(in_.peek()[1]) &&
            !isGap(in_.peek())) {
            in_.report().details.back().name.append(" ").append(in_.peek()); // its [module], wrapped
            in_.swallow(1);
        }
        // The -W and -R rows of one lock share its sites.
        in_.report().rows[firstOfClass_].endDetail = in_.report().rows.back().endDetail;
        return true;
    }

    // Away from the other rows, it takes more to tell one from a line of some other table.
    [[nodiscard]] bool isLikeRow(std::string_view line) const {
        const std::size_t colon = line.rfind(':');
        if (colon == kNowhere) return !in_.withinReport() && parseLockRow("name:" + std::string(line));
        const std::string_view figures = line.substr(colon + 1);
        return mostlyNumbers(figures, 2) && isDigit(firstWord(figures)[0]) &&
               (in_.withinReport() || hasLockTimes(figures));
    }

    void complain() {
        const std::string_view line = in_.line();
        if (isLikeRow(line) && !contains(line, "(g")) { // as fio's job lines have
            class_.clear();
            in_.unreadable(layout_.empty() ? "a row of 10 or 12 numbers"
                                           : fmt::format("a row of {} numbers", layout_.size()));
        } else if (!class_.empty() &&
                   (contains(line, "[<") || (line.starts_with(class_) && contains(line, "  ")))) {
            in_.unreadable("a call site");
        } else {
            in_.passOver();
        }
    }

    Reading& in_;
    std::vector<std::size_t> layout_; // from the heading
    bool headed_ = false;             // since the latest row
    std::string class_;               // of the latest row
    std::size_t firstOfClass_ = 0;
    std::size_t sites_ = 0;
    bool secondList_ = false;
    bool numbered_ = false;
};

std::vector<Figure> lockFigures() {
    std::vector<Figure> figures;
    for (const LockStatColumn& column : lockStatColumns()) {
        Figure figure{column.key, column.heading,
                      column.isTime ? Figure::Kind::Microseconds : Figure::Kind::Count, Figure::Fold::Sum,
                      column.meaning};
        if (contains(column.key, "_min") || contains(column.key, "bounces"))
            figure.fold = Figure::Fold::NotCompared;
        if (contains(column.key, "_max")) figure.fold = Figure::Fold::Max;
        if (contains(column.key, "_avg")) {
            figure.fold = Figure::Fold::Mean;
            figure.weight = column.key.starts_with("wait") ? "contentions" : "acquisitions";
        }
        figures.push_back(figure);
    }
    return figures;
}

} // namespace

const Reader& lockStatReader() {
    static constexpr std::array<Label, 1> kLabels{{{"name", "class name",
                                                    "All locks initialised at one place in the source. -W "
                                                    "and -R are its writers and readers, #2 a second "
                                                    "class of that name, and /1 a nesting level."}}};
    static const std::vector<Figure> kFigures = lockFigures();
    static const Reader kReader{
        {Format::LockStat, "lock_stat", "/proc/lock_stat", kLabels, kFigures, "contentions"},
        opensLockStat,
        [](Reading& in) {
            for (LockStatParser parser(in); in.advance();) parser.readLine();
        },
        endsLockLine,
        nullptr,
        "con-bounces"};
    return kReader;
}

} // namespace lockstep::reports
