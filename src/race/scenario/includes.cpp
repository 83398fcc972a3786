#include "race/scenario/includes.h"

#include <deque>
#include <filesystem>
#include <set>
#include <vector>

#include "base/input_error.h"
#include "race/compiler/lexer.h"
#include "race/program/bounds.h"

namespace lockstep::race {
namespace {

constexpr std::size_t kMostLookups = 16 * limits::kFiles; // counting those that fail

std::vector<std::string> includedNamesIn(const std::string& text) {
    std::vector<Token> tokens = tokenize(text, 0);
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    std::vector<std::string> names;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        const Token& name = tokens[at + 2];
        if (tokens[at].startsLine && tokens[at].is("#") && tokens[at + 1].is("include") &&
            name.kind == Token::Kind::String)
            names.emplace_back(name.text.substr(1, name.text.size() - 2));
    }
    return names;
}

} // namespace

bool isPathInFolder(const std::string& text) {
    if (text.size() > 1024 || text.find('\0') != std::string::npos) return false;
    const std::filesystem::path path(text);
    return path.is_relative() && path.has_filename() && text != "." && *path.begin() != ".." &&
           path.lexically_normal().string() == text;
}

std::map<std::string, std::string> includedFiles(const std::string& source, const IncludeReader& read) {
    std::map<std::string, std::string> found;
    std::set<std::string> tried;
    // The files that are still to be scanned: the folder of each, and its text.
    std::deque<std::pair<std::filesystem::path, const std::string*>> includers{{"", &source}};
    for (; !includers.empty(); includers.pop_front()) {
        for (const std::string& name : includedNamesIn(*includers.front().second)) {
            if (tried.size() == kMostLookups) return found;
            const std::filesystem::path path = (includers.front().first / name).lexically_normal();
            if (!isPathInFolder(path) || !tried.insert(path).second) continue;
            try {
                includers.emplace_back(path.parent_path(), &found.emplace(path, read(path)).first->second);
            } catch (const InputError&) {
                continue; // the compiler reports it, unless an #if skips the line
            }
        }
    }
    return found;
}

} // namespace lockstep::race
