#include "threads/runtime/pacer.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "threads/runtime/handshake.h"

namespace lockstep::threads {

Pacer::Pacer(int threads, std::uint32_t seed) : threads_(static_cast<std::size_t>(threads)), random_(seed) {}

std::optional<Event> Pacer::release(int thread) {
    return run(thread, true);
}

std::optional<Event> Pacer::releaseAny() {
    // Every thread is parked whenever run() is not running, so the members are ours to use here.
    std::vector<int> order(threads_.size());
    std::iota(order.begin(), order.end(), 0);
    // Not std::shuffle, whose result differs between standard libraries.
    for (std::size_t left = order.size(); left > 1; --left)
        std::swap(order[left - 1], order[random_() % left]);

    for (;;) {
        nextDeadline_.reset();
        for (const int thread : order) {
            if (auto event = run(thread, false)) return event;
        }
        if (!nextDeadline_) return std::nullopt;
        now_ = *nextDeadline_; // everyone is waiting, some of them only for time
    }
}

std::optional<Event> Pacer::run(int thread, bool hurry) {
    std::unique_lock lock(mutex_);
    Thread& chosen = threads_.at(static_cast<std::size_t>(thread));
    if (free_) return std::nullopt;
    parkedAgain_.wait(lock, [&] { return chosen.parked; }); // it may still be starting

    hurry_ = hurry;
    chosen.parked = false;
    chosen.released.notify_one();
    parkedAgain_.wait(lock, [&] { return chosen.parked; });

    if (event_) now_ += kStep;
    return std::exchange(event_, std::nullopt);
}

void Pacer::letGo() {
    const std::scoped_lock lock(mutex_);
    free_ = true;
    for (Thread& thread : threads_) thread.released.notify_one();
}

void Pacer::record(const Event& event) {
    const std::scoped_lock lock(mutex_);
    if (!free_) event_ = event;
}

bool Pacer::parkLocked(int thread, std::unique_lock<std::mutex>& lock) {
    if (free_) {
        lock.unlock();
        giveWay();
        return false;
    }
    Thread& self = threads_[static_cast<std::size_t>(thread)];
    self.parked = true;
    parkedAgain_.notify_one();
    self.released.wait(lock, [&] { return !self.parked || free_; });
    return true;
}

void Pacer::park(int thread) {
    std::unique_lock lock(mutex_);
    parkLocked(thread, lock);
}

bool Pacer::asleep(int thread) const {
    return std::ranges::find(sleepers_, thread, &Sleeper::thread) != sleepers_.end();
}

void Pacer::sleepWhile(int thread, const WaitWord& word, std::uint32_t value) {
    std::unique_lock lock(mutex_);
    if (!free_ && word.load(std::memory_order_relaxed) == value) sleepers_.push_back({thread, &word});
    while (parkLocked(thread, lock) && asleep(thread)) {
    }
}

void Pacer::wake(const WaitWord& word, bool all) {
    const std::scoped_lock lock(mutex_);
    if (all) {
        std::erase_if(sleepers_, [&word](const Sleeper& sleeper) { return sleeper.word == &word; });
    } else if (const auto oldest = std::ranges::find(sleepers_, &word, &Sleeper::word);
               oldest != sleepers_.end()) {
        sleepers_.erase(oldest);
    }
}

bool Pacer::due(Ticks deadline) {
    const std::scoped_lock lock(mutex_);
    if (free_ || hurry_ || now_ >= deadline) return true;
    nextDeadline_ = std::min(deadline, nextDeadline_.value_or(deadline));
    return false;
}

Ticks Pacer::now() const {
    const std::scoped_lock lock(mutex_);
    return now_;
}

Ticks Pacer::vary(Ticks duration) {
    const std::scoped_lock lock(mutex_);
    return duration / 4 + random_() % (duration * 3 / 2 + 1);
}

bool Pacer::running() const {
    const std::scoped_lock lock(mutex_);
    return !free_;
}

} // namespace lockstep::threads
