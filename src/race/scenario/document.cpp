#include "race/scenario/document.h"

#include <algorithm>
#include <cctype>

#include "base/log.h"
#include "base/text.h"
#include "base/text_file.h"
#include "race/program/bounds.h"

namespace lockstep::race {

Sources Document::sources() const {
    if (!folder) return {main, includesFrom(includes)};
    return {main, [held = includes, onDisk = includesIn(*folder)](const std::string& path) {
                const auto found = held.find(path);
                return found == held.end() ? onDisk(path) : found->second;
            }};
}

std::map<std::string, std::string> includedFiles(const Document& document) {
    return includedFiles(document.main.text, document.sources().readInclude);
}

bool isLockstepFile(const std::filesystem::path& path) {
    return std::ranges::equal(path.extension().string(), std::string_view(".lockstep"),
                              [](unsigned char c, char lower) { return std::tolower(c) == lower; });
}

Document readDocument(const std::filesystem::path& path) {
    std::vector<std::string> warnings;
    const auto noted = [&warnings](Text text) {
        if (!text.warning.empty()) log::warn(warnings.emplace_back(text.warning));
        return std::move(text.utf8);
    };
    Document document;
    if (isLockstepFile(path)) {
        document = parseDocument(noted(readText(path, kMostLockstepFileBytes)), path);
    } else {
        document = {.main = {path, noted(readText(path, limits::kFileBytes))}, .folder = path.parent_path()};
        // Only for their warnings: each compilation reads the includes afresh.
        includedFiles(document.main.text, [&](const std::string& include) {
            return noted(readInclude(path.parent_path(), include));
        });
    }
    document.warnings = std::move(warnings);
    return document;
}

} // namespace lockstep::race
