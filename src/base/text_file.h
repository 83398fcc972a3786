#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Users' text files. Each function throws InputError with the file's name and the cause.
namespace lockstep {

// Gives UTF-8 with \n for line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252 (which covers Latin-1),
// with or without a byte-order mark. The special spaces of pasted slides become plain ones.
std::string decodeText(std::string_view bytes, std::string_view name);

// The bytes as they are. A longer file is refused without being read to its end.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

// Afterwards the file is either whole or as it was, even if the power fails.
void saveAtomically(const std::filesystem::path& path, std::string_view bytes);

} // namespace lockstep
