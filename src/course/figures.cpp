#include "course/figures.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>
#include <utility>

#include "base/input_error.h"
#include "base/suggest.h"
#include "course/markdown_tree.h"

namespace lockstep::course {
namespace {

// Its words are separated by spaces, since a name may have a hyphen in it.
class Sentence {
public:
    Sentence(const std::string& text, const Figures& figures) : words_(text), figures_(figures) { advance(); }

    // condition = comparison ("and" comparison)*
    bool condition() {
        bool all = comparison();
        while (accept("and")) all = comparison() && all;
        return all;
    }

    // sum = product (("+" | "-") product)*
    Figure sum() {
        Figure total = product();
        while (word_ == "+" || word_ == "-") {
            const double sign = advance() == "+" ? 1 : -1;
            total.number = numberOf(total) + sign * numberOf(product());
        }
        return total;
    }

    void end() const {
        if (!word_.empty())
            throw InputError("'" + word_ + "' is not expected here. Put spaces round each operator.");
    }

private:
    bool comparison() {
        const Figure left = sum();
        const std::string sign = advance();
        if (sign != "==" && sign != "!=" && sign != "<" && sign != "<=" && sign != ">" && sign != ">=")
            throw InputError("A condition compares two things with ==, !=, <, <=, > or >=, between spaces.");
        if (!left.word.empty() && !word_.empty() && (sign == "==" || sign == "!="))
            return (left.word == advance()) == (sign == "==");
        const double difference = numberOf(left) - numberOf(sum());
        if (difference == 0) return sign != "!=" && sign.size() == 2;
        return sign == "!=" || sign[0] == (difference < 0 ? '<' : '>');
    }

    // product = operand (("*" | "/") operand)*
    Figure product() {
        Figure total = operand();
        while (word_ == "*" || word_ == "/") {
            const bool divides = advance() == "/";
            const double other = numberOf(operand());
            const double number = numberOf(total);
            total = {divides && number != 0 ? number / other : number * other, Unit::Ratio};
        }
        return total;
    }

    Figure operand() {
        const std::string name = advance();
        double number = 0;
        const auto [stop, error] = std::from_chars(name.data(), name.data() + name.size(), number);
        if (error == std::errc() && *stop == '\0') return {number, Unit::Ratio};
        if (const auto found = figures_.find(name); found != figures_.end()) return found->second;
        std::vector<std::string_view> known;
        std::string offered;
        for (const auto& [each, figure] : figures_) {
            known.emplace_back(each);
            if (each.starts_with(name.substr(0, name.find('.')) + "."))
                offered += (offered.empty() ? " There are: " : ", ") + each;
        }
        const std::string slip = didYouMean(name, known);
        throw InputError("No experiment of this step gives a figure '" + name + "'." +
                         (slip.empty() ? offered : slip));
    }

    static double numberOf(const Figure& figure) {
        if (!figure.word.empty())
            throw InputError("This figure is a word, so it can only be shown, or compared with == or !=.");
        return figure.number;
    }

    std::string advance() {
        std::string next;
        words_ >> next;
        return std::exchange(word_, next);
    }

    bool accept(std::string_view word) { return word_ == word && !advance().empty(); }

    std::istringstream words_;
    const Figures& figures_;
    std::string word_;
};

// Braces between backquotes are code.
std::string filledInText(const std::string& prose, const Figures& figures) {
    std::string filled;
    bool inCode = false;
    for (std::size_t at = 0; at < prose.size(); ++at) {
        inCode = inCode != (prose[at] == '`');
        if (inCode || prose[at] != '{') {
            filled += prose[at];
            continue;
        }
        const std::size_t close = prose.find('}', at);
        if (close == std::string::npos) throw InputError("A { is never closed. Put code between backquotes.");
        Sentence sentence(prose.substr(at + 1, close - at - 1), figures);
        filled += sentence.sum().text();
        sentence.end();
        at = close;
    }
    return filled;
}

} // namespace

std::string Figure::text() const {
    if (!word.empty()) return word;
    if (!std::isfinite(number)) return "∞";
    return unit ? formatValue(number, *unit) : withCommas(std::llround(number));
}

bool isTrue(const std::string& condition, const Figures& figures) {
    Sentence sentence(condition, figures);
    const bool holds = sentence.condition();
    sentence.end();
    return holds;
}

std::string filledIn(const std::string& prose, const Figures& figures) {
    if (prose.find('{') == std::string::npos) return prose;
    const std::vector<std::string_view> lines = linesOf(prose);
    const auto startOf = [&](int line) {
        if (line > std::ssize(lines)) return prose.size();
        return static_cast<std::size_t>(lines[static_cast<std::size_t>(line - 1)].data() - prose.data());
    };
    std::string filled;
    std::size_t done = 0;
    const MarkdownNode document = parseMarkdown(prose);
    for (const MarkdownNode* code : document.all(MarkdownNode::Kind::FencedCode)) {
        const std::size_t start = std::max(done, startOf(code->line));
        filled += filledInText(prose.substr(done, start - done), figures);
        done = startOf(code->line + code->codeLines() + 2);
        filled += prose.substr(start, done - start);
    }
    return filled + filledInText(prose.substr(done), figures);
}

} // namespace lockstep::course
