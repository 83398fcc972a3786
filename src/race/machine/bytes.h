#pragma once

#include <bit>
#include <cstring>

#include "race/program/arithmetic.h"

// Reading and writing the integers and pointers in a scenario's memory, which is an array of bytes.
namespace lockstep::race {

static_assert(std::endian::native == std::endian::little, "a scenario's memory is laid out as x86's");

// A size, rounded up so that whatever follows it is aligned for any scalar.
constexpr std::size_t wholeWords(std::size_t bytes) {
    return (bytes + 7) / 8 * 8;
}

inline std::int64_t readScalar(const void* bytes, Scalar scalar) {
    std::int64_t value = 0;
    std::memcpy(&value, bytes, static_cast<std::size_t>(sizeOf(scalar)));
    return wrap(scalar, value);
}

inline void writeScalar(void* bytes, Scalar scalar, std::int64_t value) {
    std::memcpy(bytes, &value, static_cast<std::size_t>(sizeOf(scalar)));
}

} // namespace lockstep::race
