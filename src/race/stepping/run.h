#pragma once

#include "race/machine/schedule.h"

namespace lockstep::race {

// One run under a scheduler from outside, with a cursor that can go back. Steps ahead of the cursor are kept
// until a different one is taken.
class Run {
public:
    struct Step {
        int actor;
        Outcome outcome;
    };

    explicit Run(std::shared_ptr<const Machine> machine);

    [[nodiscard]] const Machine& machine() const { return *machine_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] int position() const { return position_; }
    [[nodiscard]] int length() const { return static_cast<int>(steps_.size()); }
    [[nodiscard]] const Step& step(int index) const { return steps_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] Schedule schedule(int steps) const;
    [[nodiscard]] State stateAt(int position) const;

    // The objects' numbers, in the order in which they were made.
    [[nodiscard]] std::vector<int> births() const;

    // How the run ends at the cursor, if it does: one that Stepped has finished well.
    [[nodiscard]] const std::optional<Outcome>& ending() const { return ending_; }
    [[nodiscard]] std::optional<Fault> fault() const;
    // The state once FINALLY has run, at an ending; otherwise state().
    [[nodiscard]] const State& shown() const { return concluded_ ? *concluded_ : state_; }

    // What the actor's step would do. Nobody can step at an ending.
    [[nodiscard]] Outcome preview(int actor, State* after = nullptr) const;
    [[nodiscard]] bool canStep(int actor) const { return preview(actor).kind != Outcome::Kind::Blocked; }

    // Returns false, and changes nothing, if the actor cannot step.
    bool take(int actor);
    void seek(int position);
    void dropFuture();

private:
    void judge();
    void noteBirths();

    std::shared_ptr<const Machine> machine_;
    Outcome start_;
    std::vector<Step> steps_;
    std::vector<State> snapshots_;            // one for every `stride_` steps
    std::vector<std::pair<int, int>> births_; // the position, and the object
    int stride_ = 16;
    int position_ = 0;
    State state_;
    std::optional<Outcome> ending_;
    std::optional<State> concluded_;
};

} // namespace lockstep::race
