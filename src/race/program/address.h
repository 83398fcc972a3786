#pragma once

#include <algorithm>
#include <cstdint>

// A pointer is a 16-bit tag, the number of its object, and an offset. No arithmetic takes it into another
// object, so every stray access is caught; and it survives a cast to long and back.
namespace lockstep::race {

using Address = std::int64_t;

inline constexpr std::int64_t kDataTag = 0x7f5a;
inline constexpr std::int64_t kFunctionTag = 0x7f5b;
inline constexpr std::int64_t kOffsetBias = std::int64_t{1} << 31;

constexpr Address addressOf(int object, std::int64_t offset = 0) {
    return kDataTag << 48 | std::int64_t{object} << 32 | (offset + kOffsetBias);
}

constexpr bool isData(Address address) {
    return address >> 48 == kDataTag;
}

constexpr int objectOf(Address address) {
    return static_cast<int>(address >> 32 & 0xffff);
}

constexpr std::int64_t offsetOf(Address address) {
    return (address & 0xffff'ffff) - kOffsetBias;
}

// A member or an element of what a null pointer would point at counts too.
constexpr bool isNearNull(Address address) {
    return address > -(1 << 20) && address < 1 << 20;
}

constexpr Address advance(Address address, std::int64_t count, std::int64_t scale = 1) {
    const std::int64_t bytes = std::clamp(count, -2 * kOffsetBias, 2 * kOffsetBias) * scale;
    if (!isData(address))
        return static_cast<Address>(static_cast<std::uint64_t>(address) + static_cast<std::uint64_t>(bytes));
    return addressOf(objectOf(address), std::clamp(offsetOf(address) + bytes, -kOffsetBias, kOffsetBias - 1));
}

constexpr Address functionAddress(int function) {
    return kFunctionTag << 48 | function;
}

// -1 if it is no function's address.
constexpr int functionOf(Address address) {
    return address >> 24 == kFunctionTag << 24 ? static_cast<int>(address & 0xff'ffff) : -1;
}

} // namespace lockstep::race
