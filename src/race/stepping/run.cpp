#include "race/stepping/run.h"

#include <algorithm>

#include "race/machine/model_memory.h"

namespace lockstep::race {
namespace {

constexpr std::size_t kMostSnapshots = 512;

} // namespace

Run::Run(std::shared_ptr<const Machine> machine) : machine_(std::move(machine)) {
    start_ = machine_->start(state_);
    snapshots_.push_back(state_);
    noteBirths();
    judge();
}

void Run::noteBirths() {
    if (births_.size() == state_.shared.objects.size()) return;
    const std::vector<int> known = births();
    // Within the first state, what SETUP made comes first, though its numbers are the highest.
    for (const bool bySetup : {true, false}) {
        for (const Object& object : state_.shared.objects) {
            const bool fresh = std::ranges::find(known, object.id) == known.end();
            if (fresh && bySetup == (makerOf(object) == machine_->program().soloTask()))
                births_.emplace_back(length(), object.id);
        }
    }
}

std::vector<int> Run::births() const {
    std::vector<int> ids;
    ids.reserve(births_.size());
    for (const auto& [position, id] : births_) ids.push_back(id);
    return ids;
}

Schedule Run::schedule(int steps) const {
    Schedule actors;
    for (int index = 0; index < steps; ++index) actors.push_back(step(index).actor);
    return actors;
}

State Run::stateAt(int position) const {
    State state = snapshots_[static_cast<std::size_t>(position / stride_)];
    for (int index = position / stride_ * stride_; index < position; ++index)
        machine_->step(state, step(index).actor);
    return state;
}

std::optional<Fault> Run::fault() const {
    return ending_ && ending_->kind == Outcome::Kind::Faulted ? std::optional(ending_->fault) : std::nullopt;
}

Outcome Run::preview(int actor, State* after) const {
    if (ending_) return {.kind = Outcome::Kind::Blocked};
    State copy = state_;
    const Outcome outcome = machine_->step(copy, actor);
    if (after != nullptr) *after = std::move(copy);
    return outcome;
}

bool Run::take(int actor) {
    if (ending_) return false;
    const Outcome outcome = machine_->step(state_, actor);
    if (outcome.kind == Outcome::Kind::Blocked) return false;
    if (position_ == length() || step(position_).actor != actor) {
        dropFuture();
        steps_.push_back({actor, outcome});
        noteBirths();
        if (length() % stride_ == 0) snapshots_.push_back(state_);
    }
    // A long run keeps fewer of them, so that memory stays bounded.
    if (snapshots_.size() > kMostSnapshots) {
        for (std::size_t index = 2; index < snapshots_.size(); index += 2)
            snapshots_[index / 2] = std::move(snapshots_[index]);
        snapshots_.resize((snapshots_.size() + 1) / 2);
        stride_ *= 2;
    }
    ++position_;
    judge();
    return true;
}

void Run::seek(int position) {
    position_ = std::clamp(position, 0, length());
    state_ = stateAt(position_);
    judge();
}

void Run::dropFuture() {
    steps_.resize(static_cast<std::size_t>(position_));
    snapshots_.resize(static_cast<std::size_t>(position_ / stride_) + 1);
    while (!births_.empty() && births_.back().first > position_) births_.pop_back();
}

void Run::judge() {
    ending_.reset();
    concluded_.reset();
    if (const Outcome& last = position_ == 0 ? start_ : step(position_ - 1).outcome; !last.fine()) {
        ending_ = last;
    } else if (const auto race = machine_->rules().races ? machine_->raceIn(state_) : std::nullopt) {
        ending_ = Outcome{.kind = Outcome::Kind::Faulted, .fault = *race};
    } else {
        State copy = state_; // which a blocked actor leaves as it is
        for (int actor = 0; actor < machine_->actorCount(); ++actor) {
            if (machine_->step(copy, actor).kind != Outcome::Kind::Blocked) return;
        }
        ending_ = machine_->conclude(copy);
        concluded_ = std::move(copy);
    }
}

} // namespace lockstep::race
