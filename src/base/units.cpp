#include "base/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace lockstep {
namespace {

std::string scaled(double value, double base, std::initializer_list<std::string_view> suffixes) {
    const auto* suffix = suffixes.begin();
    // 999.5 would round to four digits.
    while (std::abs(value) >= 999.5 && suffix + 1 != suffixes.end()) {
        value /= base;
        ++suffix;
    }
    const bool whole = suffix == suffixes.begin() && value == std::round(value);
    return (whole ? fmt::format("{:.0f}", value) : threeDigits(value)) + std::string(*suffix);
}

} // namespace

std::string threeDigits(double value) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{:.0f}", value);
    const auto magnitude = [](double x) { return static_cast<int>(std::floor(std::log10(std::abs(x)))); };
    const double quantum = std::pow(10.0, magnitude(value) - 2);
    const double rounded = std::round(value / quantum) * quantum;
    // The nudge keeps a result just under a power of ten from gaining a digit.
    return fmt::format("{:.{}f}", rounded, std::max(0, 2 - magnitude(rounded * (1 + 1e-9))));
}

std::string formatCount(double value) {
    return scaled(value, 1000, {"", " k", " M", " G", " T"});
}

std::string formatDuration(double ns) {
    return scaled(ns, 1000, {" ns", " µs", " ms", " s"});
}

std::string formatBytes(double bytes) {
    return scaled(bytes, 1024, {" B", " KiB", " MiB", " GiB", " TiB", " PiB"});
}

std::string withCommas(std::int64_t value) {
    std::string text = std::to_string(value);
    const std::size_t sign = value < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string withSign(std::int64_t value) {
    if (value < 0) return "−" + withCommas(value).substr(1);
    return value > 0 ? "+" + withCommas(value) : "0";
}

std::string formatValue(double value, Unit unit) {
    switch (unit) {
        case Unit::Count: return formatCount(value);
        case Unit::Ratio: return threeDigits(value);
        case Unit::PerSecond: return formatCount(value) + "/s";
        case Unit::Nanoseconds: return formatDuration(value);
        case Unit::Microseconds: return formatDuration(value * 1000);
        case Unit::Pages: return plural(std::llround(value), "page");
        case Unit::Bytes: return formatBytes(value);
    }
    return {};
}

std::string_view unitName(Unit unit) {
    switch (unit) {
        case Unit::Count:
        case Unit::Ratio: return "";
        case Unit::PerSecond: return "/s";
        case Unit::Nanoseconds: return "ns";
        case Unit::Microseconds: return "µs";
        case Unit::Pages: return "pages";
        case Unit::Bytes: return "bytes";
    }
    return {};
}

std::string plural(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 || count == -1 ? "" : "s");
}

} // namespace lockstep
