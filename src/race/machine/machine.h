#pragma once

#include <memory>
#include <optional>

#include "race/machine/rules.h"
#include "race/machine/state.h"

namespace lockstep::race {

struct Actor {
    enum class Kind : std::uint8_t { Thread, Interrupt, Rcu, Buffer };

    Kind kind;
    std::string name; // as in a schedule
    int task;         // a buffer's is its thread
    int cpu;          // -1 for RCU
    int slot = 0;     // among its CPU's tasks
};

// The only semantics: the stepper, the search and replay all step through here. It holds no state of a run.
class Machine {
public:
    Machine(std::shared_ptr<const Program> program, Rules rules);

    [[nodiscard]] const Program& program() const { return *program_; }
    [[nodiscard]] const std::shared_ptr<const Program>& sharedProgram() const { return program_; }
    [[nodiscard]] Rules rules() const { return rules_; }
    // The threads and interrupts, whose numbers are their tasks'; then RCU and the buffers, if there are any.
    [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
    [[nodiscard]] const Actor& actor(int index) const { return actors_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] int actorCount() const { return static_cast<int>(actors_.size()); }

    // Makes the first state: SETUP has run, and each thread stands before its first step.
    Outcome start(State& state) const;

    // A blocked actor leaves the state as it was. After a fault or a cut the state is fit only to be shown.
    Outcome step(State& state, int index) const;

    // For a state in which no actor can step: a deadlock, or else what FINALLY and the look for leaks find.
    Outcome conclude(State& state) const;

    // Whether two tasks are about to race. It does not ask whether the rules care. Looking into a handler can
    // take as long as a step, so it calls `between` after each; that may throw.
    [[nodiscard]] std::optional<Fault> raceIn(const State& state,
                                              const std::function<void()>& between = {}) const;

    [[nodiscard]] const Task& task(const State& state, int number) const;
    [[nodiscard]] std::string_view taskName(int number) const; // SETUP stands for FINALLY too
    // The interrupt that is running on a CPU, or -1.
    [[nodiscard]] int interrupterOf(const State& state, int cpu) const;
    // The entry of RCU's queue that the actor `rcu` would run next, or -1.
    [[nodiscard]] static int nextCallback(const State& state);

private:
    class Runner;

    [[nodiscard]] bool mayRun(const State& state, const Actor& who) const;
    void stepCallback(State& state, Outcome& outcome, std::int64_t& fuel) const;
    void runAlone(State& state, int function, Outcome& outcome, std::int64_t& fuel) const;
    [[nodiscard]] int entryOf(int task) const;
    // An unstarted task as it would stand before its first step; still unstarted, if it cannot get there now.
    [[nodiscard]] Task entered(const State& state, int number) const;

    std::shared_ptr<const Program> program_;
    Rules rules_;
    std::vector<Actor> actors_;
};

} // namespace lockstep::race
