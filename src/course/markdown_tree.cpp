#include "course/markdown_tree.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/text.h"

namespace lockstep::course {
namespace {

using NodeKind = MarkdownNode::Kind;

constexpr int kMostNesting = 64; // so that no file can exhaust the stack
constexpr char kHiddenBracket = '\x01';

// cmark has no option to leave HTML alone, and a tag that begins a line would swallow the headings and the
// fences after it. So such a bracket is hidden from the parser.
std::string withHtmlHidden(std::string_view text) {
    std::string hidden;
    for (const std::string_view line : linesOf(text)) {
        const std::size_t start = hidden.size();
        hidden.append(line).push_back('\n');
        const std::size_t first = line.find_first_not_of(" \t>-+*.)0123456789");
        if (first != std::string_view::npos && line[first] == '<' && !line.substr(first).starts_with("<http"))
            hidden[start + first] = kHiddenBracket;
    }
    return hidden;
}

std::string withHtmlShown(const char* hidden) {
    std::string text = hidden == nullptr ? "" : hidden;
    std::ranges::replace(text, kHiddenBracket, '<');
    return text;
}

NodeKind kindOfNode(cmark_node* node) {
    // By name, since an extension's nodes get their numbers at run time.
    static const std::map<std::string_view, NodeKind> kKinds{
        {"document", NodeKind::Document},   {"heading", NodeKind::Heading},
        {"paragraph", NodeKind::Paragraph}, {"block_quote", NodeKind::Quote},
        {"thematic_break", NodeKind::Rule}, {"list", NodeKind::Bullets},
        {"item", NodeKind::Item},           {"code_block", NodeKind::IndentedCode},
        {"table", NodeKind::Table},         {"table_header", NodeKind::Row},
        {"table_row", NodeKind::Row},       {"table_cell", NodeKind::Cell},
        {"linebreak", NodeKind::LineBreak}, {"code", NodeKind::Code},
        {"emph", NodeKind::Emphasis},       {"strong", NodeKind::Strong},
        {"link", NodeKind::Link},           {"image", NodeKind::Picture}};
    if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST) return NodeKind::Numbers;
    int length = 0;
    int offset = 0;
    char fence = 0;
    if (cmark_node_get_fenced(node, &length, &offset, &fence) != 0) return NodeKind::FencedCode;
    const auto found = kKinds.find(cmark_node_get_type_string(node));
    return found == kKinds.end() ? NodeKind::Text : found->second;
}

void alignCells(cmark_node* table, std::vector<MarkdownNode>& rows) {
    const std::uint8_t* alignments = cmark_gfm_extensions_get_table_alignments(table);
    const std::size_t columns = cmark_gfm_extensions_get_table_columns(table);
    for (MarkdownNode& row : rows) {
        for (std::size_t column = 0; column < std::min(columns, row.children.size()); ++column) {
            std::string& alignment = row.children[column].info;
            alignment = alignments[column] == 'c' ? "center" : "left";
            if (alignments[column] == 'r') alignment = "right";
        }
    }
}

MarkdownNode copyOf(cmark_node* node, int earliestLine, int depth) {
    MarkdownNode copy{.kind = kindOfNode(node),
                      .line = std::max(earliestLine, cmark_node_get_start_line(node)),
                      .lastLine = cmark_node_get_end_line(node),
                      .number = std::max(cmark_node_get_heading_level(node), cmark_node_get_list_start(node)),
                      .text = withHtmlShown(cmark_node_get_literal(node)),
                      .info = withHtmlShown(cmark_node_get_url(node))};
    if (copy.kind == NodeKind::FencedCode) copy.info = cmark_node_get_fence_info(node);
    if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK) copy.text = " ";
    if (depth == kMostNesting) return {.line = copy.line, .text = "…"};

    for (cmark_node* child = cmark_node_first_child(node); child != nullptr; child = cmark_node_next(child)) {
        MarkdownNode next = copyOf(child, copy.line, depth + 1);
        // One run of text, so that a term of the glossary is found even where a line ends inside it.
        if (next.kind == NodeKind::Text && !copy.children.empty() &&
            copy.children.back().kind == NodeKind::Text) {
            copy.children.back().text += next.text;
        } else {
            copy.children.push_back(std::move(next));
        }
    }
    if (copy.kind == NodeKind::Table) alignCells(node, copy.children);
    return copy;
}

} // namespace

std::string MarkdownNode::plainText() const {
    if (kind == Kind::Picture) return {};
    std::string plain = text;
    for (const MarkdownNode& child : children) plain += child.plainText();
    const bool endsWord =
        kind == Kind::Paragraph || kind == Kind::Heading || kind == Kind::Cell || kind == Kind::LineBreak;
    return endsWord ? plain + " " : plain;
}

std::vector<const MarkdownNode*> MarkdownNode::all(Kind wanted) const {
    std::vector<const MarkdownNode*> found;
    for (const MarkdownNode& child : children) {
        if (child.kind == wanted) found.push_back(&child);
        std::ranges::copy(child.all(wanted), std::back_inserter(found));
    }
    return found;
}

int MarkdownNode::codeLines() const {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

MarkdownNode parseMarkdown(std::string_view text) {
    static cmark_syntax_extension* const kTables = [] {
        cmark_gfm_core_extensions_ensure_registered();
        return cmark_find_syntax_extension("table");
    }();
    const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_SOURCEPOS),
                                                                        cmark_parser_free);
    cmark_parser_attach_syntax_extension(parser.get(), kTables);
    const std::string source = withHtmlHidden(text);
    cmark_parser_feed(parser.get(), source.data(), source.size());
    const std::unique_ptr<cmark_node, void (*)(cmark_node*)> root(cmark_parser_finish(parser.get()),
                                                                  cmark_node_free);
    return copyOf(root.get(), 1, 0);
}

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::string textUnder(std::string_view title, std::string_view markdown) {
    const std::vector<std::string_view> lines = linesOf(markdown);
    std::vector<MarkdownNode> headings = parseMarkdown(markdown).children;
    std::erase_if(headings, [](const MarkdownNode& block) {
        return block.kind != NodeKind::Heading || block.number != 1;
    });
    const auto own = std::ranges::find_if(
        headings, [title](const MarkdownNode& each) { return trim(each.plainText()) == title; });
    if (own == headings.end()) return {};
    const auto end = own + 1 == headings.end() ? lines.end() : lines.begin() + own[1].line - 1;
    std::string text;
    for (auto line = lines.begin() + own->line; line != end; ++line) text.append(*line).push_back('\n');
    return std::string(trim(text));
}

} // namespace lockstep::course
