// The first pass over a litmus test. herd7's format wraps C in a header, (* *) comments and signs of its own,
// none of which C's lexer can take. This scanner copies the text, and blanks or replaces those parts a
// character for a character, so that later errors still point at the right line and column.
#include "race/compiler/litmus_text.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "race/program/white_space.h"

namespace lockstep::race {
namespace {

constexpr std::string_view kSpaces = " \t\n";

constexpr std::array<std::string_view, 16> kOtherLanguages{
    "AArch64", "ARM",  "ASL",    "BPF", "CPP", "GPU_PTX", "JAVA", "LISA",
    "LL",      "MIPS", "OPENCL", "PPC", "PTX", "RISCV",   "X86",  "X86_64"};

// Takes the first word off the text, after any of the `spaces`.
std::string_view takeWord(std::string_view& text, std::string_view spaces = kSpaces) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
    text.remove_prefix(word.size());
    return word;
}

bool isOtherLanguage(std::string_view word) {
    return std::ranges::find(kOtherLanguages, word) != kOtherLanguages.end();
}

std::optional<Observation> resultIn(std::string_view comment) {
    constexpr std::string_view kKey = "Result:";
    const std::size_t key = comment.find(kKey);
    if (key == std::string_view::npos) return std::nullopt;
    comment.remove_prefix(key + kKey.size());
    const std::string_view word = takeWord(comment);
    for (const Observation each : {Observation::Never, Observation::Sometimes, Observation::Always}) {
        if (word.starts_with(nameOf(each))) return each;
    }
    return std::nullopt;
}

class LitmusScanner {
public:
    explicit LitmusScanner(std::string_view text) : rest_(text) {}

    Litmus run() {
        skipSpace();
        firstLine();
        for (skipSpace(); !rest_.starts_with('{'); skipSpace()) {
            if (rest_.empty() || rest_.starts_with("P0"))
                throw Mistake{at_,
                              "The initial state is missing. Write { } above the threads, or { x = 1; }."};
            headerItem();
        }
        while (!rest_.empty()) bodyItem();
        return std::move(test_);
    }

private:
    // Moves past that many bytes, and gives them.
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        for (const char byte : taken) {
            if (byte == '\n') {
                ++at_.line;
                at_.column = 1;
            } else if (startsCharacter(byte)) {
                ++at_.column;
            }
        }
        return taken;
    }

    // The same, and the code gets a space for each character.
    void blank(std::size_t length) {
        for (const char byte : take(length)) {
            if (startsCharacter(byte)) test_.code += byte == '\n' ? '\n' : ' ';
        }
    }

    bool replace(std::string_view sign, std::string_view inC) {
        assert(sign.size() == inC.size());
        if (!rest_.starts_with(sign)) return false;
        take(sign.size());
        test_.code += inC;
        return true;
    }

    // The length up to and including `end`, or else all that is left.
    [[nodiscard]] std::size_t through(std::string_view end, std::size_t from) const {
        const std::size_t found = rest_.find(end, from);
        return found == std::string_view::npos ? rest_.size() : found + end.size();
    }

    // These nest, as OCaml's do.
    [[nodiscard]] std::size_t bracketedComment() const {
        int depth = 0;
        for (std::size_t at = 0; at + 1 < rest_.size(); ++at) {
            const std::string_view pair = rest_.substr(at, 2);
            if (pair != "(*" && pair != "*)") continue;
            depth += pair == "(*" ? 1 : -1;
            if (depth == 0) return at + 2;
            ++at;
        }
        throw Mistake{at_, "This comment never ends. Close it with *)."};
    }

    bool skipComment() {
        std::size_t length = 0;
        if (rest_.starts_with("//")) length = through("\n", 2);
        if (rest_.starts_with("/*") && rest_.find("*/", 2) == std::string_view::npos)
            throw Mistake{at_, "This comment never ends. Close it with */."};
        if (rest_.starts_with("/*")) length = through("*/", 2);
        if (rest_.starts_with("(*") && !inThread()) length = bracketedComment();
        if (!test_.stated) test_.stated = resultIn(rest_.substr(0, length));
        blank(length);
        return length > 0;
    }

    void skipSpace() {
        do {
            blank(std::min(rest_.find_first_not_of(kSpaces), rest_.size()));
        } while (skipComment());
    }

    void firstLine() {
        std::string_view line = rest_.substr(0, rest_.find_first_of("\n{"));
        const std::string_view language = takeWord(line);
        if (isOtherLanguage(language))
            throw Mistake{at_,
                          "This litmus test is written for " + std::string(language) +
                              ". Only C tests, which begin with 'C name', can be read; assembly cannot."};
        std::string_view name = takeWord(line);
        if (language != "C" || name.empty())
            throw Mistake{at_, "A litmus test begins with its language and its name, as in 'C my-test'."};
        blank(static_cast<std::size_t>(line.data() - rest_.data()));
        if (name.ends_with(".litmus")) name.remove_suffix(std::string_view(".litmus").size());
        test_.name = name;
    }

    // A quoted title, a Key=value line, or any other word.
    void headerItem() {
        if (rest_.starts_with('"')) return blank(through("\"", 1));
        const std::size_t word = rest_.find_first_of(" \t\n={(\"", 1);
        blank(word != std::string_view::npos && rest_[word] == '=' ? through("\n", word) : word);
    }

    void bodyItem() {
        if (skipComment()) return;
        if (depth_ == 0 && rest_.starts_with("<<")) return blank(through(">>", 2)); // for typesetting
        if (depth_ == 0 && (replace("/\\", "&&") || replace("\\/", "||"))) return;
        if (rest_[0] == '{') {
            if (depth_ == 0) ++blocks_;
            ++depth_;
        }
        if (rest_[0] == '}' && depth_ > 0) --depth_;
        test_.code += take(1);
    }

    // In a thread, "(*x)" is code and no comment.
    [[nodiscard]] bool inThread() const { return depth_ > 0 && blocks_ > 1; }

    std::string_view rest_;
    Position at_{0, 1, 1, 1};
    int depth_ = 0;  // of braces
    int blocks_ = 0; // outermost ones begun so far; the first is the initial state
    Litmus test_;
};

} // namespace

bool isLitmus(const SourceFile& source) {
    if (source.name.ends_with(".litmus")) return true;
    const std::string plain = withPlainWhiteSpace(source.text);
    std::string_view text = plain;
    const std::string_view language = takeWord(text);
    const std::string_view name = takeWord(text, " \t");
    return (language == "C" || isOtherLanguage(language)) && !name.empty();
}

Litmus readLitmusText(std::string_view text) {
    const std::string plain = withPlainWhiteSpace(text);
    return LitmusScanner(plain).run();
}

} // namespace lockstep::race
