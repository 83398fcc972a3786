// /proc/lock_stat, as kernel/locking/lockdep_proc.c prints it.
#include <fmt/format.h>

#include <array>

#include "base/lock_stat.h"
#include "reports/reading.h"

namespace lockstep::reports {
namespace {

constexpr std::size_t kLockColumns = 12;
constexpr std::size_t kTimeWidth = 14; // the kernel cuts a longer time here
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

// Counts and times are told apart by their form, so part of a 0.4 row never passes for a 0.3 row.
std::optional<LockRow> parseLockRow(std::string_view text) {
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
    if (row.name.empty() || (count != kLockColumns && count != kLockColumns - 2)) return std::nullopt;

    for (std::size_t column = 0, at = 0; column < kLockColumns; ++column) {
        row.figures[column] = kAbsent;
        if (column % 6 == 5 && count != kLockColumns) continue; // 0.3 has no averages
        const std::string_view word = words[at++];
        const bool isTime = column % 6 >= 2;
        const auto value = isTime ? parseLockTime(word) : parseWhole(word);
        if (!value) return std::nullopt;
        row.figures[column] = *value;
        row.lostDigits = row.lostDigits || (isTime && !contains(word, "."));
    }
    return row;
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
        } else if (contains(line, "con-bounces") && contains(line, "contentions")) {
            in_.heading();
        } else if (line.starts_with("*WARNING*")) {
            in_.warn("the kernel had turned lock debugging off, so these counts stopped early.");
        } else if (!readRow() && !readSite()) {
            complain();
        }
    }

private:
    void readVersion(std::string_view version) {
        in_.heading();
        numbered_ = isDigit(in_.line()[0]);
        if (version != "0.2" && version != "0.3" && version != "0.4")
            in_.warn("only versions 0.3 and 0.4 are known. The columns are taken to be theirs.");
    }

    bool readRow() {
        const std::size_t colon = in_.line().rfind(':');
        if (colon == kNowhere) return false;
        const std::string_view first = firstWord(in_.line().substr(colon + 1));
        if (!first.empty() && !isDigit(first[0])) return false;
        auto row = in_.mend(parseLockRow);
        if (!row) return false;

        settleAverage(*row, 0);
        settleAverage(*row, 6);
        const bool pairs = row->name.ends_with("-R") && classOf(row->name) == class_ && sites_ == 0;
        if (!pairs) firstOfClass_ = in_.report().rows.size();
        class_ = classOf(row->name);
        sites_ = 0;
        secondList_ = false;
        in_.addRow({row->name}, row->figures);
        if (row->lostDigits)
            in_.warn("a time fills all 14 characters, so the kernel may have cut digits off it.");
        return true;
    }

    // Some kernels divide by only 32 bits of the count.
    void settleAverage(LockRow& row, std::size_t first) {
        const double count = row.figures[first + 1];
        const double exact = count == 0 ? 0 : row.figures[first + 4] / count;
        double& printed = row.figures[first + 5];
        if (std::abs(printed - exact) <= 0.011 + exact / 100) return;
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

    void complain() {
        const std::string_view line = in_.line();
        const std::size_t colon = line.rfind(':');
        if (colon != kNowhere && mostlyNumbers(line.substr(colon + 1), 2) && !contains(line, "(g")) {
            class_.clear();
            in_.unreadable("a row of 10 or 12 numbers");
        } else if (!class_.empty() &&
                   (contains(line, "[<") || (line.starts_with(class_) && contains(line, "  ")))) {
            in_.unreadable("a call site");
        } else {
            in_.passOver();
        }
    }

    Reading& in_;
    std::string class_; // of the latest row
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
        endsLockLine};
    return kReader;
}

} // namespace lockstep::reports
