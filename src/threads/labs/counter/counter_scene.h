#pragma once

#include <cstdint>
#include <vector>

#include "threads/recording/scene.h"
#include "threads/sync/counter_step.h"

namespace lockstep::threads {

enum class CounterKind : std::uint8_t { Locked, Atomic, Compare, ReadPositive };

constexpr bool isPercpu(CounterKind kind) {
    return kind == CounterKind::Compare || kind == CounterKind::ReadPositive;
}

// The shared count, each CPU's delta, and who wants the counter's lock for what.
class CounterScene final : public Scene {
public:
    struct Shape {
        CounterKind kind = CounterKind::Compare;
        int threads = 0;
        int deltas = 0; // with those of simulated CPUs; 0 for a counter that has none
        int batch = 1;

        [[nodiscard]] std::int64_t driftBound() const;
        [[nodiscard]] std::int64_t sumZone() const; // 0 unless the check is compare
    };

    // The real counter at a consistent instant.
    struct Reading {
        std::int64_t count = 0;
        std::int64_t limit = 0;
        std::vector<int> deltas; // the threads' own
        std::uint32_t turn = 0;  // acquisitions of the lock so far
    };

    enum class Errand : std::uint8_t { None, Fold, Sum };

    struct Thread {
        int delta = 0;
        Errand errand = Errand::None; // why it wants or holds the lock
        std::int64_t limit = 0;       // what its check compares with
        int amount = 0;               // an add that is waiting for the lock, and so is not yet in the sum
        bool refused = false;
    };

    CounterScene(const Shape& shape, const Reading& reading);

    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<CounterScene>(*this);
    }
    void apply(const Event& event) override;
    [[nodiscard]] std::string narrate(const Event& event) const override;
    [[nodiscard]] std::string whyWaiting(int index) const override;
    [[nodiscard]] int threads() const override { return shape_.threads; }
    [[nodiscard]] Lane lane(int index) const override;
    [[nodiscard]] bool routine(const Event& event) const override;

    [[nodiscard]] Fit fit(const Event& event, std::span<const Event> upcoming) const override;
    [[nodiscard]] std::int64_t watched() const override;
    [[nodiscard]] std::optional<std::int64_t> sighting(const Event& event) const override;

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const Thread& thread(int index) const {
        return threads_.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] std::int64_t count() const { return count_; }
    [[nodiscard]] std::int64_t exact() const;
    [[nodiscard]] std::int64_t limit() const { return limit_; } // as the latest check saw it
    [[nodiscard]] int holder() const { return holder_; }
    [[nodiscard]] std::string status(int index) const; // a word or two for its gauge

private:
    Shape shape_;
    std::vector<Thread> threads_;
    std::int64_t count_;
    std::int64_t limit_;
    std::uint32_t turn_;
    int holder_ = kNobody;
};

} // namespace lockstep::threads
