#include "reports/mail.h"

#include <array>
#include <map>
#include <utility>

#include "reports/words.h"

namespace lockstep::reports {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLongestPrefix = 64;
constexpr std::size_t kLongestJoined = 2048; // an attachment in base64 would otherwise become one line

// "> > text". The > of fio's wrapped ">=64=0.0%" is not a quote.
std::string_view withoutQuotes(std::string_view line) {
    for (;;) {
        std::string_view rest = trimFront(line);
        if (rest.starts_with(">=") || !takePrefix(rest, ">")) return line;
        takePrefix(rest, " ");
        line = rest;
    }
}

// "[  412.104233]", "[ T1234]" or "[Fri Dec 25 08:56:44 2026]", but not "[k]" or "[<ffffffff810de556>]".
bool isLogStamp(std::string_view inside) {
    inside = trim(inside);
    if (inside.size() > 1 && (inside[0] == 'T' || inside[0] == 'C'))
        return parseWhole(inside.substr(1)).has_value();
    if (std::ranges::count(inside, ':') == 2) return isDigit(inside.back());
    const std::size_t point = inside.find('.');
    return point != kNowhere && inside.size() - point > 3 && parseDecimal(inside);
}

std::string_view withoutLogPrefix(std::string_view line) {
    if (!line.empty() && (isLetter(line[0]) || isDigit(line[0]))) { // "Dec 25 08:56:44 host kernel: "
        const std::string_view head = line.substr(0, kLongestPrefix);
        const std::size_t colon = head.find(':');
        const std::size_t tag = colon == kNowhere ? kNowhere : head.find(" kernel: ", colon);
        if (tag != kNowhere) line.remove_prefix(tag + " kernel: "sv.size());
    }
    if (line.size() > 3 && line[0] == '<' && isDigit(line[1]) && line[2] == '>') line.remove_prefix(3);
    for (std::string_view rest = trimFront(line); rest.starts_with('['); rest = line) {
        const std::size_t end = rest.substr(0, kLongestPrefix).find(']');
        if (end == kNowhere || !isLogStamp(rest.substr(1, end - 1))) break;
        line = rest.substr(end + 1);
        takePrefix(line, " ");
    }
    return line;
}

// A line that was broken and then quoted repeats its quote marks; one that was quoted first does not.
std::string_view continuationOf(std::string_view first, std::string_view next) {
    first = first.substr(0, kLongestPrefix);
    const std::string_view quotes = first.substr(0, first.size() - withoutQuotes(first).size());
    if (next == trimBack(quotes)) return {};
    std::string_view shared = quotes; // the outer ones may have been added after the break
    while (!takePrefix(next, shared)) shared = shared.substr(0, trimBack(shared).find_last_of(' ') + 1);
    return next;
}

// A line of fio's that was broken in another way can end in one of its own = signs.
bool endsInFioKey(std::string_view line) {
    static constexpr std::array kKeys{
        " err="sv,  " min="sv, " max="sv,      " avg="sv,     " stdev="sv,   " runt="sv, "(g="sv,
        " rw="sv,   " bs="sv,  " ioengine="sv, " iodepth="sv, "(groupid="sv, " jobs="sv, " IOPS="sv,
        " iops="sv, " BW="sv,  " bw="sv,       " io="sv,      "0th="sv,      "5th="sv,   "9th="sv};
    return std::ranges::any_of(kKeys, [line](std::string_view key) { return line.ends_with(key); });
}

class Decoder {
public:
    explicit Decoder(std::string_view text)
        : printable_(contains(text, "=3D") || contains(text, "=20\n") || text.ends_with("=20") ||
                     contains(text, "quoted-printable")),
          entities_(contains(text, "&gt;") || contains(text, "&amp;") || contains(text, "&#")),
          colours_(contains(text, "\x1b[")) {}

    [[nodiscard]] bool breaksSoftly(std::string_view line, std::string_view following) const {
        if (!line.ends_with('=') || line.ends_with("===")) return false;
        if (line.size() < 60 && trimFront(unquoted(line)).starts_with('=') && !printable_)
            return false; // "== After =="
        return printable_ || !endsInFioKey(line) || following.starts_with('=');
    }

    [[nodiscard]] bool changes(std::string_view line) const {
        return (printable_ && contains(line, "=")) || (entities_ && contains(line, ";")) ||
               (colours_ && contains(line, "\x1b"));
    }

    [[nodiscard]] std::string decode(std::string_view line) const {
        std::string text;
        const bool escapes = printable_ && onlyEscapes(line);
        while (!line.empty()) {
            if (escapes && line[0] == '=') {
                takeEscape(line, text);
            } else if (colours_ && takePrefix(line, "\x1b[")) {
                takeWhile(line, [](char c) { return isDigit(c) || c == ';'; });
                line.remove_prefix(line.empty() ? 0 : 1);
            } else if (!entities_ || line[0] != '&' || !takeEntity(line, text)) {
                text += line[0];
                line.remove_prefix(1);
            }
        }
        return text;
    }

private:
    // The encoding leaves no bare = sign, so "depth=64" shows that this line is not in it.
    static bool onlyEscapes(std::string_view line) {
        for (std::size_t at = line.find('='); at != kNowhere; at = line.find('=', at + 1)) {
            const std::string_view code = line.substr(at + 1, 2);
            if (code.size() < 2 || !isHexDigit(code[0]) || !isHexDigit(code[1])) return false;
            const bool needed = code == "3D" || code == "20" || code == "09" || code == "0D" || code == "2E";
            if (!needed && code[0] < '8') return false;
        }
        return true;
    }

    static void takeEscape(std::string_view& line, std::string& text) {
        if (takePrefix(line, "=C2=A0") || takePrefix(line, "=A0")) return text.push_back(' ');
        int code = 0;
        std::from_chars(line.data() + 1, line.data() + 3, code, 16);
        line.remove_prefix(3);
        if (code != '\r') text += code < 0x80 ? static_cast<char>(code) : '?'; // its charset is unknown
    }

    static bool takeEntity(std::string_view& line, std::string& text) {
        static constexpr std::array<std::pair<std::string_view, char>, 7> kEntities{{{"&gt;", '>'},
                                                                                     {"&lt;", '<'},
                                                                                     {"&amp;", '&'},
                                                                                     {"&nbsp;", ' '},
                                                                                     {"&quot;", '"'},
                                                                                     {"&#39;", '\''},
                                                                                     {"&#x27;", '\''}}};
        for (const auto& [entity, character] : kEntities) {
            if (!takePrefix(line, entity)) continue;
            text += character;
            return true;
        }
        return false;
    }

    bool printable_, entities_, colours_;
};

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

} // namespace

Lines splitLines(std::string_view text) {
    const Decoder decoder(text);
    Lines out;
    out.lines.reserve(text.size() / 40); // a usual line is longer, and pages that go unused cost nothing
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        Line line{takeLine(text), number};
        if (line.text.empty() && !out.lines.empty() && out.lines.back().text.empty()) continue;
        if (decoder.breaksSoftly(line.text, text)) {
            std::string& whole = out.store.emplace_back(line.text);
            const std::string_view first = line.text;
            for (std::string_view last = line.text; decoder.breaksSoftly(last, text); ++number, ++out.joins) {
                whole.pop_back();
                last = continuationOf(first, takeLine(text));
                whole += last;
            }
            line.text = whole;
        }
        if (decoder.changes(line.text)) line.text = out.store.emplace_back(decoder.decode(line.text));
        out.lines.push_back(line);
    }
    return out;
}

std::string_view unquoted(std::string_view line) {
    line = withoutQuotes(line);
    const std::string_view logged = withoutLogPrefix(line);
    return logged.size() == line.size() ? line : withoutQuotes(logged);
}

bool isGap(std::string_view trimmed) {
    if (trimmed.empty() || trimmed.size() > 24) return false;
    if (contains(trimmed, "..") || contains(trimmed, "…"))
        return trimmed.find_first_not_of(".… []()<>") == kNowhere || contains(trimmed, "snip");
    const std::string_view word = trimmed.substr(1, trimmed.size() - 2);
    return !isLetter(trimmed[0]) && (contains(word, "snip") || contains(word, "SNIP") || word == "cut");
}

std::vector<std::size_t> likelyCuts(std::span<const Line> lines) {
    constexpr std::size_t kNarrowest = 40;
    std::map<std::size_t, std::size_t, std::greater<>> lengths;
    for (const Line& line : lines) {
        if (line.text.size() >= kNarrowest) ++lengths[line.text.size()];
    }
    // The longest line, and the next few that recur: prose around a report may have escaped the cut.
    std::vector<std::size_t> cuts;
    std::size_t longer = 0;
    for (const auto& [length, count] : lengths) {
        if (longer == 0 || (count >= 2 && count >= longer && cuts.size() < 3)) cuts.push_back(length);
        longer += count;
    }
    return cuts;
}

Lines joinCuts(std::span<const Line> lines, std::size_t column, const Boundary& divides) {
    Lines out;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        Line line = lines[at];
        const std::string_view first = line.text;
        std::string* whole = nullptr;
        for (; lines[at].text.size() == column && at + 1 < lines.size(); ++at, ++out.joins) {
            const std::string_view next = continuationOf(first, lines[at + 1].text);
            if (next.empty() || next.starts_with("```") || line.text.size() > kLongestJoined ||
                divides(line.text, next))
                break;
            out.proseJoins += next.size() > 1 && next[0] >= 'A' && next[0] <= 'Z' && next[1] >= 'a' ? 1U : 0U;
            if (whole == nullptr) whole = &out.store.emplace_back(first);
            line.text = whole->append(next);
        }
        out.lines.push_back(line);
    }
    return out;
}

} // namespace lockstep::reports
