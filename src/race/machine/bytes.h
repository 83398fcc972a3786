#pragma once

#include <bit>
#include <cstring>

#include "race/program/arithmetic.h"

namespace lockstep::race {

static_assert(std::endian::native == std::endian::little, "a scenario's memory is laid out as x86's");

inline std::int64_t readScalar(const void* bytes, Scalar scalar) {
    std::int64_t value = 0;
    std::memcpy(&value, bytes, static_cast<std::size_t>(sizeOf(scalar)));
    return wrap(scalar, value);
}

inline void writeScalar(void* bytes, Scalar scalar, std::int64_t value) {
    std::memcpy(bytes, &value, static_cast<std::size_t>(sizeOf(scalar)));
}

} // namespace lockstep::race
