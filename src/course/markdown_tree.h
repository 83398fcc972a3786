#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Markdown as cmark-gfm parses it: CommonMark with tables. HTML has no meaning, and is text like any other.
namespace lockstep::course {

struct MarkdownNode {
    enum class Kind : std::uint8_t {
        Document,
        Heading,
        Paragraph,
        Quote,
        Rule,
        Bullets,
        Numbers,
        Item,
        FencedCode,
        IndentedCode,
        Table,
        Row, // the first is the table's head
        Cell,
        Text,
        LineBreak,
        Code,
        Emphasis,
        Strong,
        Link,
        Picture, // its children describe it
    };

    Kind kind = Kind::Text;
    int line = 1; // where it starts
    int lastLine = 1;
    int number = 0;   // a heading's level, or a list's first number
    std::string text; // of text and of code
    std::string info; // a fence's language, an address, or a cell's alignment: "left", "center" or "right"
    std::vector<MarkdownNode> children;

    // Without its markup, and without pictures.
    [[nodiscard]] std::string plainText() const;
    // Those of a kind at any depth, in order.
    [[nodiscard]] std::vector<const MarkdownNode*> all(Kind wanted) const;
    // A block of fenced code has these between its fences.
    [[nodiscard]] int codeLines() const;
};

MarkdownNode parseMarkdown(std::string_view text);

// Without their line ends. Line 1 is at index 0.
std::vector<std::string_view> linesOf(std::string_view text);

// The Markdown between the heading "# `title`" and the next of that level. Empty if there is none.
std::string textUnder(std::string_view title, std::string_view markdown);

} // namespace lockstep::course
