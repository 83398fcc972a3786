#pragma once

#include <optional>

#include "reports/report.h"

namespace lockstep::reports {

constexpr std::size_t kMostBytes = std::size_t{64} << 20U;

// The bytes as UTF-8. Throws InputError if there are too many, or they are no text.
std::string reportText(std::string_view bytes, std::string_view name);

// Finds the format, unless it is given, mends the text and reads it. Throws InputError, which starts with
// `name`.
Report readReport(std::string_view text, std::string_view name, std::optional<Format> format = std::nullopt);

const Schema& schemaOf(Format format);
std::vector<std::string_view> formatNames();
Format formatNamed(std::string_view key); // throws InputError

} // namespace lockstep::reports
