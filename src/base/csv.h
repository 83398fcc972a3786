#pragma once

#include <string>
#include <string_view>

namespace lockstep {

// A spreadsheet would run a cell that starts like a formula, quoted or not.
inline std::string quotedCell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
    return cell + '"';
}

} // namespace lockstep
