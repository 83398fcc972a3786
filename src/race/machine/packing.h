#pragma once

#include <string>

#include "race/machine/state.h"

// The parts of a state as short strings of bytes. What can no longer matter is left out (dead registers, the
// contents of freed memory), so that states which behave alike are equal.
namespace lockstep::race {

void pack(const Program& program, const Shared& shared, std::string& bytes);
void pack(const Program& program, const Cpu& cpu, std::string& bytes);

void unpack(const Program& program, std::string_view bytes, Shared& shared);
void unpack(const Program& program, std::string_view bytes, Cpu& cpu);

} // namespace lockstep::race
