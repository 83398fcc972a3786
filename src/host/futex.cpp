#include "host/futex.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace lockstep {

static_assert(sizeof(WaitWord) == sizeof(std::uint32_t) && WaitWord::is_always_lock_free);

void futexWait(const WaitWord& word, std::uint32_t value, std::optional<std::chrono::nanoseconds> timeout) {
    timespec limit{};
    if (timeout) {
        limit.tv_sec = timeout->count() / std::nano::den;
        limit.tv_nsec = timeout->count() % std::nano::den;
    }
    syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, timeout ? &limit : nullptr, nullptr, 0);
}

void futexWake(const WaitWord& word, int sleepers) {
    syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, sleepers, nullptr, nullptr, 0);
}

} // namespace lockstep
