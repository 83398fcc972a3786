#include "race/program/source.h"

#include <algorithm>

#include "race/program/bounds.h"
#include "race/program/white_space.h"

namespace lockstep::race {
namespace {

namespace fs = std::filesystem;

constexpr int kShownEachSide = 60; // characters round the caret

// The line and a caret under the mistake. Tabs are kept, so that the two line up in any terminal.
std::string excerpt(std::string_view line, Position at) {
    std::string shown = at.column > kShownEachSide + 1 ? "..." : "";
    std::string marks(shown.size(), ' ');
    int column = 0;
    for (const char byte : withPlainWhiteSpace(line)) {
        const auto code = static_cast<unsigned char>(byte);
        const bool starts = startsCharacter(byte);
        if (starts) ++column;
        if (column < at.column - kShownEachSide) continue;
        if (column > at.column + kShownEachSide) {
            shown += "...";
            break;
        }
        const bool isControl = (code < ' ' && byte != '\t') || code == 0x7f;
        shown += isControl ? '?' : byte;
        if (starts && column < at.column) marks += byte == '\t' ? '\t' : ' ';
    }
    const auto tail = static_cast<std::size_t>(std::clamp(at.length - 1, 0, kShownEachSide));
    return shown + "\n" + marks + "^" + std::string(tail, '~');
}

} // namespace

std::string_view SourceFile::line(int number) const {
    std::string_view rest = text;
    for (; number > 1; --number) {
        rest.remove_prefix(firstLineOf(rest).size());
        rest.remove_prefix(lineEndLength(rest));
    }
    return firstLineOf(rest);
}

SourceError::SourceError(const SourceFile& source, Position position, std::string text, int lineInScenario)
    : InputError(source.name + ":" + std::to_string(position.line) + ":" + std::to_string(position.column) +
                 ": " + text + "\n" + excerpt(source.line(position.line), position)),
      file(source.name),
      at(position),
      message(std::move(text)),
      mainLine(lineInScenario) {}

IncludeReader includesIn(const fs::path& folder) {
    return [folder](const std::string& path) { return readInclude(folder, path).utf8; };
}

Text readInclude(const fs::path& folder, const std::string& path) {
    return textFrom(readFile(fileInFolder(folder, path, "scenario"), limits::kFileBytes), path);
}

IncludeReader includesFrom(std::map<std::string, std::string> textByPath) {
    return [files = std::move(textByPath)](const std::string& path) {
        const auto found = files.find(path);
        if (found == files.end()) throw InputError("There is no file '" + path + "' with this scenario.");
        return found->second;
    };
}

} // namespace lockstep::race
