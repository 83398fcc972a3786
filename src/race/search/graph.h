#pragma once

#include <unordered_map>

#include "race/machine/machine.h"
#include "race/search/tables.h"

namespace lockstep::race {

// A machine's states as rows of numbers: one for each CPU, and then one for what they share. Few distinct
// parts make up many states, and a step depends on only two of them, so most steps are looked up, not run.
class Graph {
public:
    struct Move {
        Outcome::Kind kind = Outcome::Kind::Blocked;
        FaultKind fault = FaultKind::Assertion;
        Limit limit = Limit::Work;
        bool aloof = false; // no other actor can affect this step, or be affected by it
    };

    explicit Graph(const Machine& machine);

    [[nodiscard]] const Machine& machine() const { return machine_; }
    [[nodiscard]] std::size_t width() const { return cpus_ + 1; }
    std::vector<Id> rowOf(const State& state);
    const State& stateOf(Ids row); // until the next call

    // Fills `to` if the actor stepped.
    Move step(Ids from, int actor, std::span<Id> to);
    Move conclude(Ids row);
    [[nodiscard]] const Values& finalValues() const { return final_; } // of the last that concluded well
    template <class Between>
    bool hasRace(Ids row, Between between) {
        return machine_.rules().races && machine_.raceIn(stateOf(row), between);
    }

    // Forgets the unpacked state, which a fault or an exception may have left half changed.
    void unload() { std::ranges::fill(loaded_, HashIndex::kNone); }

    // Threads that mirror each other can swap places. This picks one of the arrangements.
    void sortMirrors(std::span<Id> row) const;
    // Whether the actor's step would only mirror that of the actor before it.
    [[nodiscard]] bool repeats(Ids row, int actor) const {
        const Role& role = roles_[static_cast<std::size_t>(actor)];
        return role.like != actor && row[role.cpu] == row[role.cpu - 1];
    }

    [[nodiscard]] bool mayHaveCycles() const { return looped_; }
    [[nodiscard]] std::size_t stepsRun() const { return stepsRun_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Role {
        std::size_t cpu; // the shared part's place, for RCU
        int like;        // the first actor that behaves as this one does
    };

    struct Memo {
        Id own = HashIndex::kNone;
        Id shared = 0;
        Id nextOwn = 0;
        Id nextShared = 0;
        std::int16_t actor = 0;
        std::int16_t grace = -1;
        Move move;
    };

    Memo& memoFor(int actor, Id own, Id shared);
    Move run(Ids from, int actor, std::span<Id> to);
    [[nodiscard]] bool isAloof(const Outcome& outcome, const Actor& actor) const;
    Id intern(std::size_t part);
    [[nodiscard]] int horizonOf(Ids row) const;
    Id afterDequeue(Id cpu, int entry);

    const Machine& machine_;
    std::size_t cpus_;
    std::vector<Role> roles_;
    std::vector<std::size_t> mirrors_; // the CPUs that mirror the one before
    StringTable parts_;
    std::vector<int> horizons_; // of each part
    std::vector<Memo> memos_{256};
    std::unordered_map<std::uint64_t, Id> renumbered_;
    State state_;
    std::vector<Id> loaded_; // the parts that state_ holds
    std::string packed_;
    Values final_;
    std::size_t stepsRun_ = 0;
    bool looped_ = false;
};

} // namespace lockstep::race
