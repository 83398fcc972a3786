#pragma once

#include <optional>

#include "base/text_file.h"
#include "reports/report.h"

namespace lockstep::reports {

constexpr std::size_t kMostBytes = std::size_t{64} << 20U;

// The bytes as text, with plain spaces. Throws InputError if there are too many, or they are no text.
Text reportText(std::string_view bytes, std::string_view name);

// Finds the format, unless it is given, mends the text and reads it. Throws InputError, which starts with
// `name`.
Report readReport(std::string_view text, std::string_view name, std::optional<Format> format = std::nullopt);
// The same, with the text's warning among those of the report.
Report readReport(const Text& text, std::string_view name, std::optional<Format> format = std::nullopt);

const Schema& schemaOf(Format format);
std::vector<std::string_view> formatNames();
Format formatNamed(std::string_view key); // throws InputError

} // namespace lockstep::reports
