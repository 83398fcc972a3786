#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Users' files. Each function throws InputError with the file's name and the cause.
namespace lockstep {

struct Text {
    std::string utf8;    // with LF for line ends
    std::string warning; // empty, unless some bytes could not be read and became U+FFFD
};

// The bytes are UTF-8, or else UTF-16 or UTF-32 with a byte-order mark. Binary data is refused.
Text textFrom(std::string_view bytes, std::string_view name);

// The bytes as they are. A longer file is refused without being read to its end.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

// readFile, and then textFrom.
Text readText(const std::filesystem::path& path, std::size_t mostBytes);

// Where the plain file `path` is in `folder` or below. No link that leaves the folder is followed. `owner` is
// what the folder belongs to, such as "scenario".
std::filesystem::path fileInFolder(const std::filesystem::path& folder, const std::string& path,
                                   std::string_view owner);

// Refuses what saveAtomically would: anything but a plain file, and a name that is not UTF-8.
void checkSaveName(const std::filesystem::path& path);

// Afterwards the file is either whole or as it was, even if the power fails. It also clears the folder of
// what killed saves have left.
void saveAtomically(const std::filesystem::path& path, std::string_view bytes);

} // namespace lockstep
