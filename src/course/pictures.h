#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "course/markdown.h"

namespace lockstep::course {

// The pictures that a course's pages show. They come from its own folder and from nowhere else.
class Pictures {
public:
    // Reads those that `markdown` names. `page` is its path from `folder`. Gives "file:line: cause" for each
    // one that cannot be shown.
    std::vector<std::string> readFor(const std::filesystem::path& folder, const std::filesystem::path& page,
                                     std::string_view markdown);

    // The bytes of the picture that a page in `pageFolder` calls `address`, or null.
    [[nodiscard]] const std::string* find(const std::filesystem::path& pageFolder,
                                          const std::string& address) const;

private:
    void read(const std::filesystem::path& folder, const std::filesystem::path& pageFolder,
              const std::string& address);

    std::map<std::filesystem::path, std::string> bytesByPath_;
    std::size_t totalBytes_ = 0;
};

} // namespace lockstep::course
