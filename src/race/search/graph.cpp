#include "race/search/graph.h"

#include "race/machine/packing.h"

namespace lockstep::race {
namespace {

using Kind = Outcome::Kind;

constexpr std::size_t kMostMemos = std::size_t{1} << 20;

Graph::Move moveOf(const Outcome& outcome) {
    return {outcome.kind, outcome.fault.kind(), outcome.limit};
}

} // namespace

Graph::Graph(const Machine& machine)
    : machine_(machine), cpus_(machine.program().threads.size()), loaded_(width(), HashIndex::kNone) {
    state_.cpus.resize(cpus_);
    for (const Actor& actor : machine.actors()) {
        const std::size_t cpu = actor.cpu < 0 ? cpus_ : static_cast<std::size_t>(actor.cpu);
        const bool mirrors = cpu < cpus_ && machine.program().threads[cpu].mirrorsPrevious;
        roles_.push_back({cpu, mirrors ? roles_.back().like : static_cast<int>(roles_.size())});
        if (mirrors && actor.kind == Actor::Kind::Thread) mirrors_.push_back(cpu);
    }
}

std::size_t Graph::bytes() const {
    return parts_.bytes() + horizons_.capacity() * sizeof(int) + memos_.size() * sizeof(Memo) +
           renumbered_.size() * 48;
}

Id Graph::intern(std::size_t part) {
    if (part == cpus_) {
        pack(machine_.program(), state_.shared, packed_);
        packed_ += 's'; // so that it cannot equal a CPU
    } else {
        pack(machine_.program(), state_.cpus[part], packed_);
        packed_ += 'c';
    }
    // First, so that running out of memory cannot leave a part without its horizon.
    if (horizons_.size() == horizons_.capacity()) horizons_.reserve(2 * horizons_.size() + 1);
    const Id id = parts_.add(packed_);
    if (id == horizons_.size())
        horizons_.push_back(part == cpus_ ? race::horizonOf(state_.shared.callback)
                                          : state_.cpus[part].horizon());
    return loaded_[part] = id;
}

std::vector<Id> Graph::rowOf(const State& state) {
    state_ = state;
    for (std::size_t part = 0; part < width(); ++part) intern(part);
    return loaded_;
}

const State& Graph::stateOf(Ids row) {
    for (std::size_t part = 0; part < width(); ++part) {
        if (std::exchange(loaded_[part], row[part]) == row[part]) continue;
        if (part == cpus_) {
            unpack(machine_.program(), parts_[row[part]], state_.shared);
        } else {
            unpack(machine_.program(), parts_[row[part]], state_.cpus[part]);
        }
    }
    return state_;
}

int Graph::horizonOf(Ids row) const {
    int first = horizons_[row[0]];
    for (const Id part : row) first = std::min(first, horizons_[part]);
    return first;
}

Graph::Memo& Graph::memoFor(int actor, Id own, Id shared) {
    const std::array key{static_cast<Id>(actor), own, shared};
    return memos_[hashOf(key) & (memos_.size() - 1)];
}

Graph::Move Graph::step(Ids from, int actor, std::span<Id> to) {
    const Role role = roles_[static_cast<std::size_t>(actor)];
    const Memo memo = memoFor(role.like, from[role.cpu], from[cpus_]);
    if (memo.own != from[role.cpu] || memo.shared != from[cpus_] || memo.actor != role.like)
        return run(from, actor, to);
    if (memo.grace >= 0) {
        if (memo.grace >= horizonOf(from)) return {};
        if (memo.move.kind == Kind::Blocked) return run(from, actor, to);
    }
    if (memo.move.kind != Kind::Stepped) return memo.move;
    for (std::size_t cpu = 0; cpu < cpus_; ++cpu)
        to[cpu] = memo.grace < 0 || cpu == role.cpu ? from[cpu] : afterDequeue(from[cpu], memo.grace);
    to[role.cpu] = memo.nextOwn;
    to[cpus_] = memo.nextShared;
    return memo.move;
}

Graph::Move Graph::run(Ids from, int actor, std::span<Id> to) {
    const Role role = roles_[static_cast<std::size_t>(actor)];
    stateOf(from);
    const Outcome outcome = machine_.step(state_, actor);
    looped_ = looped_ || outcome.looped;
    Move move = moveOf(outcome);
    move.aloof = isAloof(outcome, machine_.actor(actor));
    if (outcome.fine()) {
        for (std::size_t part = 0; part < width(); ++part)
            to[part] = part == role.cpu || part == cpus_ || outcome.grace >= 0 ? intern(part) : from[part];
    } else if (outcome.kind != Kind::Blocked) {
        unload();
    }

    // It forgets on a collision, and grows while steps keep having to be run.
    if (++stepsRun_ > memos_.size() / 2 && memos_.size() < kMostMemos) {
        std::vector<Memo> old(4 * memos_.size());
        old.swap(memos_);
        for (const Memo& memo : old) {
            if (memo.own != HashIndex::kNone) memoFor(memo.actor, memo.own, memo.shared) = memo;
        }
    }
    if (!outcome.wide) {
        memoFor(role.like, from[role.cpu], from[cpus_]) = {from[role.cpu],
                                                           from[cpus_],
                                                           to[role.cpu],
                                                           to[cpus_],
                                                           static_cast<std::int16_t>(role.like),
                                                           static_cast<std::int16_t>(outcome.grace),
                                                           move};
    }
    return move;
}

// A barrier, or something put in the thread's own buffer. A step that jumps back is left out, so that a loop
// of such steps cannot keep the others waiting for ever.
bool Graph::isAloof(const Outcome& outcome, const Actor& actor) const {
    const Program& program = machine_.program();
    if (!outcome.fine() || outcome.pc < 0 || outcome.looped || outcome.managed) return false;
    if (actor.kind != Actor::Kind::Thread ||
        std::ranges::count(program.interrupts, actor.cpu, &Program::Interrupt::thread) > 0)
        return false;
    const Op op = program.instruction(outcome.pc).action.op;
    if (op == Op::Fence || op == Op::Barrier) return true;
    // Unlike a global, an object may be freed before the store.
    const bool lasts = op == Op::LeaveSection || objectOf(outcome.address) < std::ssize(program.globals);
    return outcome.buffered && op != Op::CpuAdd && lasts;
}

Id Graph::afterDequeue(Id cpu, int entry) {
    const std::uint64_t key = std::uint64_t{cpu} << 32 | static_cast<Id>(entry);
    if (const auto known = renumbered_.find(key); known != renumbered_.end()) return known->second;
    unpack(machine_.program(), parts_[cpu], state_.cpus[0]);
    state_.cpus[0].forget(entry);
    return renumbered_[key] = intern(0);
}

Graph::Move Graph::conclude(Ids row) {
    stateOf(row);
    ++stepsRun_;
    const Outcome outcome = machine_.conclude(state_);
    if (outcome.fine()) readFinalValues(machine_.program(), state_, final_);
    unload();
    return moveOf(outcome);
}

void Graph::sortMirrors(std::span<Id> row) const {
    const auto& threads = machine_.program().threads;
    for (std::size_t cpu : mirrors_) {
        for (; threads[cpu].mirrorsPrevious && row[cpu] < row[cpu - 1]; --cpu)
            std::swap(row[cpu], row[cpu - 1]);
    }
}

} // namespace lockstep::race
