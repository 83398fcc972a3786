#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "threads/recording/event.h"

namespace lockstep::threads {

// A scene's picture of a WatchedLock: its holder, and its waiters in the order of their tickets.
class LockLine {
public:
    explicit LockLine(std::uint32_t nowServing = 0) : serving_(nowServing) {}

    void queue(const Event& queued) {
        const Waiter waiter{queued.thread, static_cast<std::uint32_t>(queued.value)};
        const auto distance = [this](const Waiter& each) { return each.ticket - serving_; }; // tickets wrap
        waiters_.insert(std::ranges::upper_bound(waiters_, distance(waiter), {}, distance), waiter);
    }

    [[nodiscard]] bool admits(const Event& locked) const {
        return holder_ == kNobody && locked.value == serving_;
    }

    void take(const Event& locked) {
        std::erase_if(waiters_, [&locked](const Waiter& each) { return each.thread == locked.thread; });
        holder_ = locked.thread;
    }

    void release() {
        holder_ = kNobody;
        ++serving_;
    }

    [[nodiscard]] int holder() const { return holder_; }
    [[nodiscard]] int waiting() const { return static_cast<int>(waiters_.size()); }
    [[nodiscard]] int next() const { return waiters_.empty() ? kNobody : waiters_.front().thread; }

    // 0 for the next in line; kNobody if the thread is not waiting.
    [[nodiscard]] int placeOf(int thread) const {
        const auto found = std::ranges::find(waiters_, thread, &Waiter::thread);
        return found == waiters_.end() ? kNobody : static_cast<int>(found - waiters_.begin());
    }

private:
    struct Waiter {
        int thread;
        std::uint32_t ticket;
    };

    std::vector<Waiter> waiters_;
    std::uint32_t serving_;
    int holder_ = kNobody;
};

} // namespace lockstep::threads
