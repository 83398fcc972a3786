#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as people read them: three significant digits and a unit.
namespace lockstep {

enum class Unit : std::uint8_t { Count, Ratio, PerSecond, Nanoseconds, Microseconds, Pages, Bytes };

std::string threeDigits(double value);      // 0.0123, 12.3, 1230
std::string formatCount(double value);      // 12, 12.3 k, 1.23 M
std::string formatDuration(double ns);      // 12.3 ns, 1.23 ms
std::string formatBytes(double bytes);      // 31.0 MiB
std::string withCommas(std::int64_t value); // 130,816
std::string withSign(std::int64_t value);   // +4, 0, −4
std::string formatValue(double value, Unit unit);
std::string_view unitName(Unit unit);

// "1 page", "2 pages"
std::string plural(std::int64_t count, std::string_view noun);

} // namespace lockstep
