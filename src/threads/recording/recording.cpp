#include "threads/recording/recording.h"

#include <algorithm>

namespace lockstep::threads {

Recording::Recording(std::unique_ptr<Scene> start) : present_(std::move(start)) {
    keyframes_.push_back(present_->clone());
}

void Recording::append(const Event& event) {
    events_.push_back(event);
    present_->advance(event);
    if (last() % kKeyframeEvery == 0) keyframes_.push_back(present_->clone());
    if (last() - first_ > kCapacity) {
        events_.erase(events_.begin(), events_.begin() + kKeyframeEvery);
        keyframes_.pop_front();
        first_ += kKeyframeEvery;
    }
}

const Event& Recording::eventInto(std::int64_t position) const {
    return events_.at(static_cast<std::size_t>(position - first_ - 1));
}

std::string Recording::narration(std::int64_t position) const {
    const Event& event = eventInto(position);
    const auto before = sceneAt(position - 1);
    return event.kind == Event::kStayed ? before->whyWaiting(event.thread) : before->narrate(event);
}

std::unique_ptr<Scene> Recording::sceneAt(std::int64_t position) const {
    position = std::clamp(position, first_, last());
    const std::int64_t keyframe = (position - first_) / kKeyframeEvery;
    auto scene = keyframes_[static_cast<std::size_t>(keyframe)]->clone();
    for (std::int64_t at = first_ + keyframe * kKeyframeEvery; at < position;)
        scene->advance(eventInto(++at));
    return scene;
}

void Recording::replay(std::int64_t from, std::int64_t to,
                       const std::function<void(std::int64_t, const Scene&)>& visit) const {
    from = std::clamp(from, first_, last());
    const auto scene = sceneAt(from);
    visit(from, *scene);
    for (std::int64_t at = from + 1; at <= std::min(to, last()); ++at) {
        scene->advance(eventInto(at));
        visit(at, *scene);
    }
}

} // namespace lockstep::threads
