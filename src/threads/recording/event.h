#pragma once

#include <cstdint>

#include "base/transition.h"
#include "host/clock.h"

namespace lockstep::threads {

// One transition of one real thread.
struct Event {
    // The user stepped a thread that could not move. It is recorded so that the scene can say why.
    static constexpr std::uint16_t kStayed = 0xfffe;
    static constexpr std::uint16_t kNone = 0xffff;

    Ticks time = 0; // 0 when paced; nanoseconds from its start in a finished capture
    std::int64_t value = 0;
    std::int64_t extra = 0;
    int other = kNobody;
    std::uint16_t thread = 0;
    std::uint16_t kind = kNone; // a value of the lab's enumeration of steps

    template <class Step>
    static Event of(int thread, Step step, Detail detail = {}, Ticks time = 0) {
        return {time,
                detail.value,
                detail.extra,
                detail.other,
                static_cast<std::uint16_t>(thread),
                static_cast<std::uint16_t>(step)};
    }

    template <class Step>
    [[nodiscard]] bool is(Step step) const {
        return kind == static_cast<std::uint16_t>(step);
    }

    template <class Step>
    [[nodiscard]] Step step() const {
        return static_cast<Step>(kind);
    }

    bool operator==(const Event&) const = default;
};

} // namespace lockstep::threads
