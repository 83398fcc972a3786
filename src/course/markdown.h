#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/input_error.h"
#include "base/text.h"

// A course's files, cut into the pieces that mean something to it. The prose stays Markdown.
namespace lockstep::course {

struct Place {
    std::string file;
    int line = 1;

    [[noreturn]] void fail(const std::string& message) const {
        throw InputError(file + ":" + std::to_string(line) + ": " + message);
    }

    // Gives this place to whatever `work` complains of.
    template <class Work>
    auto blame(Work work) const {
        try {
            return work();
        } catch (const InputError& failure) {
            fail(failure.what());
        }
    }
};

struct Line {
    Place at;
    std::string text;
    bool fenced = false; // it belongs to a block of code
};

struct Block {
    enum class Kind : std::uint8_t {
        Prose,
        Orders, // a fenced block whose language is one of the course's own words
        Choice, // "- [ ] text" or "- [x] text", and then the items nested under it
    };

    Kind kind;
    Place at;
    std::string word; // the fence's, or "x" for a ticked choice
    std::vector<Line> lines;

    [[nodiscard]] std::string text() const;
};

struct Section {
    Line title;
    std::vector<Block> blocks;

    [[nodiscard]] std::string prose() const;
};

// The first is under the file's "# Title", and each of the others under a "## Heading". Throws InputError.
std::vector<Section> sectionsOf(const std::string& file, std::string_view text);

// As a shell would split them, with ' and " for a word that has spaces.
std::vector<std::string> wordsOf(const Line& line);

} // namespace lockstep::course
