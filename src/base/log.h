#pragma once

#include <filesystem>
#include <string_view>

// A thin front for spdlog, whose headers are slow to compile. Never call it from a measured loop.
namespace lockstep::log {

// $XDG_STATE_HOME/lockstep/lockstep.log, or the same under ~/.local/state. Empty if neither is known.
std::filesystem::path defaultFile();

// Everything goes to the rotating file; `verbose` sends debug lines to standard error as well.
// A file that cannot be opened costs a warning, not the run.
void open(const std::filesystem::path& file, bool verbose);

void debug(std::string_view message);
void info(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);

} // namespace lockstep::log
