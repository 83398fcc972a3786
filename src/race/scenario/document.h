#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "race/machine/rules.h"
#include "race/program/source.h"

namespace lockstep::race {

// A scenario with all that is needed to bring back one moment of it: what a .lockstep file holds.
struct Document {
    SourceFile main;
    std::map<std::string, std::string> includes; // by their paths from the scenario's folder
    std::optional<std::filesystem::path> folder; // where any other include is looked for; never stored
    Defines defines;
    Rules rules;
    std::string schedule;
    std::optional<int> position;       // how many of its steps have been taken; all, if it does not say
    std::vector<std::string> warnings; // of bytes in its files that could not be read; never stored

    [[nodiscard]] Sources sources() const;
};

// What the #include "..." lines lead to, whether or not the source compiles and the #if round them holds.
// What cannot be read is left out.
std::map<std::string, std::string> includedFiles(const Document& document);
std::map<std::string, std::string> includedFiles(const std::string& source, const IncludeReader& read);

// By its suffix.
bool isLockstepFile(const std::filesystem::path& path);

// A .lockstep file, or else a scenario's source. Logs the warnings. Throws InputError.
Document readDocument(const std::filesystem::path& path);

// The same, or the built-in of that name if there is no such file.
Document openDocument(const std::string& pathOrName);

// The text of a .lockstep file, and back. What the source includes from `folder` is put in too.
// Both throw InputError: nothing is written that could not be read again.
std::string formatDocument(const Document& document);
Document parseDocument(std::string_view text, const std::string& fileName);

} // namespace lockstep::race
