#pragma once

#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

#include "threads/recording/event.h"

namespace lockstep::threads {

// One thread's share of a capture.
struct Trace {
    std::vector<Event> events;
    bool cutShort = false; // the thread did more than is here
};

// One thread's latest events. Pushing never waits and overwrites the oldest.
// Everything but push() and keptIsFull() is for when the thread is paused or has ended.
class TraceRing {
public:
    static constexpr std::uint64_t kCapacity = 4096;

    void allocate() {
        storage_.resize(2 * kCapacity);
        slots_ = storage_.data();
        spare_ = slots_ + kCapacity;
    }

    void push(const Event& event) {
        slots_[head_++ % kCapacity] = event;
        if (head_ == keepUntil_) [[unlikely]]
            setKeptAside();
    }

    [[nodiscard]] Event latest() const { return head_ == 0 ? Event{} : slots_[(head_ - 1) % kCapacity]; }

    // The next kCapacity events are kept: rather than overwrite them, the ring moves to its spare buffer.
    void startKeeping() {
        keepFrom_ = head_;
        keepUntil_ = head_ + kCapacity;
        full_.store(false, std::memory_order_relaxed);
    }

    [[nodiscard]] bool keptIsFull() const { return full_.load(std::memory_order_relaxed); }

    Trace takeKept() {
        const bool full = head_ >= keepUntil_;
        const Event* kept = full ? spare_ : slots_;
        Trace trace{.events = {}, .cutShort = head_ > keepUntil_};
        for (std::uint64_t at = keepFrom_; at < (full ? keepUntil_ : head_); ++at) {
            trace.events.push_back(kept[at % kCapacity]);
        }
        keepUntil_ = 0;
        return trace;
    }

private:
    void setKeptAside() {
        spare_[(head_ - 1) % kCapacity] = latest();
        std::swap(slots_, spare_);
        full_.store(true, std::memory_order_relaxed);
    }

    Event* slots_ = nullptr;
    std::uint64_t head_ = 0;
    std::uint64_t keepUntil_ = 0;
    std::uint64_t keepFrom_ = 0;
    Event* spare_ = nullptr;
    std::atomic<bool> full_{false};
    std::vector<Event> storage_;
};

} // namespace lockstep::threads
