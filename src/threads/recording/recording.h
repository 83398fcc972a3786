#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "threads/recording/scene.h"

namespace lockstep::threads {

// A list of events and the scenes between them. Position n is the state after n events.
// It forgets its oldest events beyond kCapacity, so a window left running does not grow.
class Recording {
public:
    static constexpr std::int64_t kCapacity = 20480;

    explicit Recording(std::unique_ptr<Scene> start);

    void append(const Event& event);

    [[nodiscard]] std::int64_t first() const { return first_; }
    [[nodiscard]] std::int64_t last() const { return first_ + static_cast<std::int64_t>(events_.size()); }
    [[nodiscard]] const Scene& present() const { return *present_; }

    // The event that led to `position`, which must be past first().
    [[nodiscard]] const Event& eventInto(std::int64_t position) const;
    [[nodiscard]] std::string narration(std::int64_t position) const;

    [[nodiscard]] const std::deque<Event>& events() const { return events_; }

    [[nodiscard]] std::unique_ptr<Scene> sceneAt(std::int64_t position) const;

    // Visits each position from `from` to `to`, both included.
    void replay(std::int64_t from, std::int64_t to,
                const std::function<void(std::int64_t position, const Scene&)>& visit) const;

private:
    static constexpr std::int64_t kKeyframeEvery = 128;

    std::deque<Event> events_;
    std::deque<std::unique_ptr<Scene>> keyframes_;
    std::unique_ptr<Scene> present_;
    std::int64_t first_ = 0;
};

} // namespace lockstep::threads
