#include <algorithm>
#include <array>
#include <optional>

#include "base/input_error.h"
#include "base/text_file.h"

namespace lockstep {
namespace {

using namespace std::string_view_literals;

constexpr char32_t kReplacement = 0xfffd;

char32_t byteAt(std::string_view bytes, std::size_t at) {
    return static_cast<unsigned char>(bytes[at]);
}

char32_t fromWindows1252(char32_t byte) {
    static constexpr std::u32string_view kFrom0x80 =
        U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    return byte >= 0x80 && byte < 0xa0 ? kFrom0x80[byte - 0x80] : byte;
}

// Takes one well-formed sequence of several bytes off the front.
std::optional<char32_t> takeUtf8(std::string_view& bytes) {
    const char32_t lead = byteAt(bytes, 0);
    if (lead < 0xc2 || lead > 0xf4) return std::nullopt;
    const std::size_t length = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
    if (bytes.size() < length) return std::nullopt;
    char32_t point = lead & (0x7fU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        if ((byteAt(bytes, at) & 0xc0U) != 0x80) return std::nullopt;
        point = point << 6U | (byteAt(bytes, at) & 0x3fU);
    }
    static constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
    if (point < kLeast[length]) return std::nullopt;
    bytes.remove_prefix(length);
    return point;
}

// A character at a time, so that a file edited in both encodings reads as well.
char32_t takeNarrow(std::string_view& bytes) {
    if (const auto point = takeUtf8(bytes)) return *point;
    const char32_t byte = byteAt(bytes, 0);
    bytes.remove_prefix(1);
    return fromWindows1252(byte);
}

std::u32string fromWide(std::string_view bytes, std::size_t width, bool bigEndian) {
    std::u32string points;
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
        char32_t unit = 0;
        for (std::size_t byte = 0; byte < width; ++byte)
            unit = unit << 8U | byteAt(bytes, at + (bigEndian ? byte : width - 1 - byte));
        const bool pairs = !points.empty() && points.back() >> 10U == 0x36 && unit >> 10U == 0x37;
        if (pairs) {
            points.back() = 0x10000 + ((points.back() & 0x3ffU) << 10U | (unit & 0x3ffU));
        } else {
            points += unit;
        }
    }
    return points;
}

// UTF-16 with no mark: source code is mostly ASCII, so every other byte is mostly zero.
bool mostlyZero(std::string_view bytes, std::size_t first) {
    std::size_t zeros = 0;
    for (std::size_t at = first; at < bytes.size(); at += 2) zeros += bytes[at] == '\0' ? 1U : 0U;
    return zeros * 4 > bytes.size();
}

std::optional<std::u32string> widePoints(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe\0\0"sv)) return fromWide(bytes, 4, false);
    if (bytes.starts_with("\0\0\xfe\xff"sv)) return fromWide(bytes, 4, true);
    if (bytes.starts_with("\xff\xfe") || mostlyZero(bytes, 1)) return fromWide(bytes, 2, false);
    if (bytes.starts_with("\xfe\xff") || mostlyZero(bytes, 0)) return fromWide(bytes, 2, true);
    return std::nullopt;
}

void appendUtf8(std::string& text, char32_t point) {
    if (point > 0x10ffff || point >> 11U == 0x1b) point = kReplacement;
    if (point < 0x80) return text.push_back(static_cast<char>(point));
    const unsigned more = 1U + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xff80U >> more) | point >> (6 * more));
    for (unsigned left = more; left-- > 0;) text += static_cast<char>(0x80U | (point >> (6 * left) & 0x3fU));
}

bool isOneOf(char32_t point, std::u32string_view set) {
    return set.find(point) != std::u32string_view::npos;
}

} // namespace

std::string decodeText(std::string_view bytes, std::string_view name) {
    std::string text;
    text.reserve(bytes.size());
    char32_t previous = 0;
    const auto append = [&](char32_t point) {
        if (point == 0) throw InputError("'" + std::string(name) + "' is not a text file.");
        const bool invisible = isOneOf(point, U"\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a");
        if (isOneOf(point, U"\r\v\x85\u2028\u2029")) { // a slide breaks its lines with \v
            text += '\n';
        } else if (isOneOf(point, U"\u00a0\u202f\u205f\u3000") || (point >= 0x2000 && point <= 0x200a)) {
            text += ' ';
        } else if (!invisible && (point != '\n' || previous != '\r')) {
            appendUtf8(text, point);
        }
        previous = point;
    };

    if (const auto points = widePoints(bytes)) {
        std::ranges::for_each(*points, append);
        return text;
    }
    while (!bytes.empty()) {
        append(takeNarrow(bytes));
        // Printable ASCII stands for itself, and a report can have many megabytes of it.
        const std::string_view plain(bytes.begin(),
                                     std::ranges::find_if(bytes, [](char c) { return c < ' ' || c > '~'; }));
        if (!plain.empty()) previous = byteAt(plain, plain.size() - 1);
        text += plain;
        bytes.remove_prefix(plain.size());
    }
    return text;
}

} // namespace lockstep
