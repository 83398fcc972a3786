#include "course/markdown.h"

#include <algorithm>
#include <array>
#include <optional>
#include <sstream>
#include <utility>

#include "base/suggest.h"

namespace lockstep::course {
namespace {

constexpr std::array<std::string_view, 4> kOrderWords{"show", "run", "exercise", "course"};

class Cutter {
public:
    void take(const Line& line) {
        const std::string_view text = line.text;
        if (fence_) return inFence(line);
        if (text.starts_with(sections_.empty() ? "# " : "## ")) {
            sections_.push_back({{line.at, stripped(text.substr(text.find(' ')))}});
        } else if (sections_.empty()) {
            if (!stripped(text).empty())
                line.at.fail("The file must begin with its title, as in '# Spinlocks'.");
        } else if (text.starts_with("```")) {
            openFence(line);
        } else if (text.starts_with("- [ ] ") || text.starts_with("- [x] ") || text.starts_with("- [X] ")) {
            blocks().push_back({Block::Kind::Choice,
                                line.at,
                                text[3] == ' ' ? "" : "x",
                                {{line.at, stripped(text.substr(6))}}});
        } else if (isIn(Block::Kind::Choice) &&
                   (stripped(text).empty() || text[0] == ' ' || text[0] == '\t')) {
            underChoice({line.at, stripped(text)});
        } else {
            prose(line);
        }
    }

    std::vector<Section> finish(const Place& end) {
        if (fence_) fence_->fail("This ``` block is never closed.");
        if (sections_.empty()) end.fail("The file is empty. Begin it with its title, as in '# Spinlocks'.");
        return std::move(sections_);
    }

private:
    std::vector<Block>& blocks() { return sections_.back().blocks; }
    bool isIn(Block::Kind kind) { return !blocks().empty() && blocks().back().kind == kind; }

    void prose(const Line& line) {
        if (!isIn(Block::Kind::Prose) && stripped(line.text).empty()) return;
        if (!isIn(Block::Kind::Prose)) blocks().push_back({Block::Kind::Prose, line.at});
        blocks().back().lines.push_back(line);
    }

    void openFence(const Line& line) {
        fence_ = line.at;
        const std::string word = stripped(std::string_view(line.text).substr(3));
        if (std::ranges::count(kOrderWords, word) > 0)
            return blocks().push_back({Block::Kind::Orders, line.at, word});
        const std::string slip =
            word.size() < 3 ? "" : didYouMean(word, {kOrderWords.begin(), kOrderWords.end()});
        if (!slip.empty()) line.at.fail("There is no kind of block called '" + word + "'." + slip);
        prose(line);
    }

    void inFence(const Line& line) {
        if (line.text.starts_with("```")) fence_.reset();
        if (isIn(Block::Kind::Prose)) return prose(line);
        if (fence_ && !stripped(line.text).empty()) blocks().back().lines.push_back(line);
    }

    void underChoice(const Line& line) {
        std::vector<Line>& items = blocks().back().lines;
        if (line.text.starts_with("- ")) {
            items.push_back({line.at, line.text.substr(2)});
        } else if (!line.text.empty()) {
            items.back().text += " " + line.text;
        }
    }

    std::vector<Section> sections_;
    std::optional<Place> fence_;
};

} // namespace

std::string stripped(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t\n") + 1));
}

std::string Block::text() const {
    std::string all;
    for (const Line& line : lines) all += line.text + "\n";
    return stripped(all);
}

std::string Section::prose() const {
    std::string all;
    for (const Block& block : blocks) all += block.kind == Block::Kind::Prose ? block.text() + "\n\n" : "";
    return stripped(all);
}

std::vector<Section> sectionsOf(const std::string& file, std::string_view text) {
    Cutter cutter;
    std::istringstream lines{std::string(text)};
    for (Line line{{file, 1}, ""}; std::getline(lines, line.text); ++line.at.line) cutter.take(line);
    return cutter.finish({file, 1});
}

std::vector<std::string> wordsOf(const Line& line) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (const char next : line.text) {
        if (quote == 0 && (next == ' ' || next == '\t')) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true)) words.emplace_back();
        if (quote == 0 ? next == '\'' || next == '"' : next == quote) {
            quote = quote == 0 ? next : '\0';
        } else {
            words.back() += next;
        }
    }
    if (quote != 0) line.at.fail("A quotation mark is never closed.");
    return words;
}

} // namespace lockstep::course
