#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "base/transition.h"

// The futex call itself. std::atomic::wait will not do: it spins first, has no timeout, and may share
// one wait queue among unrelated words, all of which would blur what a sleeping lock costs.
namespace lockstep {

// Sleeps if the word still holds `value`. May return early for no reason.
void futexWait(const WaitWord& word, std::uint32_t value,
               std::optional<std::chrono::nanoseconds> timeout = std::nullopt);

void futexWake(const WaitWord& word, int sleepers);

} // namespace lockstep
