#pragma once

#include <cstdint>

namespace lockstep::race {

struct Type;

// Where a bit-field lies, from its member's offset. It is read and written a unit at a time, so changing it
// also rewrites the bit-fields that share the unit.
struct BitField {
    int first = 0;                  // its lowest bit
    int width = 0;                  // 0 for a member that is no bit-field
    int unit = 1;                   // in bytes
    const Type* unitType = nullptr; // an unsigned integer, whose members are the bit-fields in it

    [[nodiscard]] constexpr int units() const { return (first + width - 1) / (8 * unit) + 1; }

    // Its bits in one of its units.
    [[nodiscard]] constexpr std::uint64_t maskIn(int index) const {
        const std::uint64_t all = (~std::uint64_t{0} >> (64 - width)) << first;
        return (all >> (8 * unit * index)) & (~std::uint64_t{0} >> (64 - 8 * unit));
    }

    // The same bits, from the byte that the first is in.
    [[nodiscard]] constexpr BitField byBytes() const { return {first % 8, width, 1}; }

    // `units` holds all of them, the first at the low end.
    [[nodiscard]] constexpr std::int64_t valueIn(std::uint64_t units, bool isSigned) const {
        const std::uint64_t atTop = units << (64 - first - width);
        return isSigned ? static_cast<std::int64_t>(atTop) >> (64 - width)
                        : static_cast<std::int64_t>(atTop >> (64 - width));
    }
};

} // namespace lockstep::race
