#include "reports/perf_entry.h"

#include "reports/words.h"

namespace lockstep::reports {
namespace {

using enum PerfColumn;

bool isCount(PerfColumn column) {
    return column >= Samples && column <= OtherCount;
}

void putInEntry(PerfEntry& entry, PerfColumn column, std::string_view text) {
    if (column == Samples) entry.samples = parseWhole(text).value_or(kAbsent);
    if (column == Cpu) entry.cpu = text;
    if (column == Command) entry.command = text;
    if (column == Object) entry.object = text;
    if (column == Other) entry.other = text;
}

// Each column has one word, apart from a command, which may have several and takes what the others leave.
void shareOut(std::string_view text, std::span<const PerfColumn> columns, PerfEntry& entry) {
    if (columns.empty()) return;
    for (; columns.size() > 1 && columns.front() != Command; columns = columns.subspan(1)) {
        if (!isCount(columns.front()) || parseWhole(firstWord(text)))
            putInEntry(entry, columns.front(), takeWord(text));
    }
    for (; columns.size() > 1 && !isOneWord(text); columns = columns.first(columns.size() - 1))
        putInEntry(entry, columns.back(), takeLastWord(text));
    putInEntry(entry, columns.front(), trim(text));
}

// Two blanks end a symbol. Where runs of blanks have been collapsed, the columns after it are counted off.
void readSymbol(std::string_view text, std::span<const PerfColumn> later, PerfEntry& entry) {
    entry.symbol = text.substr(0, text.find("  "));
    if (entry.symbol.size() == text.size()) {
        while (entry.symbol.ends_with(" -")) entry.symbol.remove_suffix(2); // an empty IPC column
        for (const PerfColumn column : later) {
            if (column != Other && !isOneWord(entry.symbol)) takeLastWord(entry.symbol);
        }
    }
    text.remove_prefix(entry.symbol.size());
    if (!later.empty() && later.back() == Other) text = trimBack(text, '-');
    if (std::ranges::count(later, Other) == std::ssize(later)) {
        if (!later.empty()) entry.other = trim(text);
        return;
    }
    while (later.back() == Other) later = later.first(later.size() - 1);
    shareOut(text, later, entry);
}

PerfEntry usualEntry(const PerfLine& line) {
    PerfEntry entry{.percent = line.shares[0], .withChildren = line.shareCount > 1};
    if (entry.withChildren) entry.self = line.shares[1];
    std::string_view text = line.middle;
    if (parseWhole(firstWord(text))) putInEntry(entry, Samples, takeWord(text));
    if (!isOneWord(text) || contains(text, "[") || contains(text, ".so")) entry.object = takeLastWord(text);
    entry.command = trim(text);
    readSymbol(line.symbol, {}, entry);
    return entry;
}

} // namespace

PerfColumns perfColumnsIn(std::string_view heading) {
    // A copy of the interactive view can have more text stuck to the end of a name.
    static constexpr auto kNames =
        std::to_array<std::pair<std::string_view, PerfColumn>>({{"Overhead", Overhead},
                                                                {"Children", Children},
                                                                {"Self", Self},
                                                                {"Latency", OtherShare},
                                                                {"sys", OtherShare},
                                                                {"usr", OtherShare},
                                                                {"Samples", Samples},
                                                                {"CPU", Cpu},
                                                                {"Period", OtherCount},
                                                                {"Socket", OtherCount},
                                                                {"Command", Command},
                                                                {"Pid:", Command},
                                                                {"Tgid:", Command},
                                                                {"Object", Object},
                                                                {"Symbol", Symbol}});
    PerfColumns columns;
    for (auto word = takeWord(heading); !word.empty(); word = takeWord(heading)) {
        if (word == "Shared" || word == "guest") continue; // the first of two words
        const auto* known =
            std::ranges::find_if(kNames, [word](const auto& name) { return word.starts_with(name.first); });
        if (columns.empty() && (known == kNames.end() || word.ends_with(':'))) break;
        columns.push_back(known == kNames.end() ? Other : known->second);
    }
    return columns;
}

std::optional<double> takePercent(std::string_view& text) {
    std::string_view rest = trimFront(text);
    const std::string_view number =
        takeWhile(rest, [](char c) { return isDigit(c) || c == '.' || c == ','; });
    if (!takePrefix(rest, "%") || number.size() > 8 || number.find_first_of(".,") == kNowhere)
        return std::nullopt;
    const auto value = parseDecimal(number);
    if (value) text = rest;
    return value;
}

bool takeFoldSign(std::string_view& text) {
    const bool has =
        text.size() > 1 && (text[0] == '+' || text[0] == '-') && (isBlank(text[1]) || isDigit(text[1]));
    if (has) text = trimFront(text.substr(1));
    return has;
}

std::string_view withoutMargin(std::string_view text) {
    for (const std::string_view mark : {"◆", "▒", " >"}) {
        if (text.ends_with(mark)) return trimBack(text.substr(0, text.size() - mark.size()));
    }
    return text;
}

std::size_t findPrivilege(std::string_view text) {
    for (std::size_t at = text.find('['); at != kNowhere && at + 2 < text.size();
         at = text.find('[', at + 1)) {
        if (text[at + 2] == ']' && contains("k.guH", text.substr(at + 1, 1))) return at;
    }
    return kNowhere;
}

std::optional<PerfLine> takeShares(std::string_view& text, const PerfColumns& columns) {
    takeFoldSign(text);
    const std::string_view whole = text;
    for (std::size_t at = 0; at < columns.size() && isCount(columns[at]) && parseWhole(firstWord(text)); ++at)
        takeWord(text);
    const std::string_view counts = whole.substr(0, whole.size() - text.size());
    auto share = takePercent(text);
    if (!share) return std::nullopt;
    PerfLine line{.counts = counts};
    for (; share; share = takePercent(text)) {
        if (line.shareCount < line.shares.size()) line.shares[line.shareCount++] = *share;
    }
    return line;
}

std::optional<PerfLine> parsePerfLine(std::string_view text, const PerfColumns& columns) {
    auto line = takeShares(text, columns);
    const std::size_t marker = line ? findPrivilege(text) : kNowhere;
    if (marker == kNowhere) return std::nullopt;
    line->middle = trim(text.substr(0, marker));
    line->symbol = trim(withoutMargin(text.substr(marker + 3)));
    const bool runsOn = contains(line->symbol, "%") && findPrivilege(line->symbol) != kNowhere;
    return line->symbol.empty() || runsOn ? std::nullopt : line;
}

PerfEntry entryFrom(const PerfLine& line, const PerfColumns& columns) {
    const auto first = std::ranges::find_if(columns, isShare);
    const std::span shares(first, std::find_if_not(first, columns.end(), isShare));
    if (shares.empty() || line.shareCount % shares.size() != 0) return usualEntry(line);
    // The heading may be an earlier table's.
    const bool showsObject = !line.symbol.empty() && !isOneWord(line.middle) &&
                             (line.middle.ends_with(']') || contains(line.middle, ".so"));
    if (showsObject && std::ranges::count(columns, Object) == 0) return usualEntry(line);

    // A group of events has a share for each under one name. The first event's is read.
    const auto shareUnder = [&](PerfColumn column) {
        const auto place = static_cast<std::size_t>(std::ranges::find(shares, column) - shares.begin());
        return place == shares.size() ? kAbsent : line.shares[place * line.shareCount / shares.size()];
    };
    PerfEntry entry{.percent = shareUnder(Children)};
    entry.withChildren = present(entry.percent);
    const double own = std::fmax(shareUnder(Self), shareUnder(Overhead));
    (entry.withChildren ? entry.self : entry.percent) = own;
    if (!present(entry.percent)) entry.percent = line.shares[0];

    shareOut(line.counts, {columns.begin(), first}, entry);
    const auto middle = first + std::ssize(shares);
    const auto symbol = std::find(middle, columns.end(), Symbol);
    if (symbol != columns.end() || !line.symbol.empty()) {
        shareOut(line.middle, {middle, symbol}, entry);
        readSymbol(line.symbol, {symbol + (symbol == columns.end() ? 0 : 1), columns.end()}, entry);
        return entry;
    }
    // Sorted by command or object alone, so that is the row's name.
    std::string_view name = line.middle;
    for (auto column = middle; column + 1 < columns.end() && isCount(*column); ++column)
        putInEntry(entry, *column, takeWord(name));
    entry.symbol = trim(name);
    return entry;
}

} // namespace lockstep::reports
