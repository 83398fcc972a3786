#include "race/stepping/narration.h"

#include <fmt/format.h>

#include <algorithm>

#include "race/stepping/inspector.h"

namespace lockstep::race {
namespace {

using fmt::format;

// One deed, as it is about to be done and as it was.
struct Deed {
    std::string next;
    std::string told;
};

Deed deed(std::string_view verb, std::string_view past, std::string_view rest) {
    return {format("{} {}", verb, rest), format("{} {}", past, rest)};
}

// Describes a step from its outcome and the state after it.
class Teller {
public:
    Teller(const Machine& machine, const State& after, std::vector<int> births, int actor,
           const Outcome& outcome)
        : machine_(machine),
          after_(after),
          look_(machine, after, std::move(births)),
          actor_(machine.actor(actor)),
          outcome_(outcome) {}

    Deed tell() {
        if (outcome_.pc < 0) return withoutStep();
        in_ = machine_.program().instruction(outcome_.pc);
        origin_ = machine_.program().origin(outcome_.pc);
        place_ = look_.nameOf(outcome_.address, origin_.type);
        if (actor_.kind == Actor::Kind::Buffer) return drain();
        if (actor_.kind == Actor::Kind::Rcu && outcome_.grace >= 0 && !outcome_.started)
            return failed() ? deed("free", "tried to free", object()) : deed("free", "freed", object());
        return failed() ? attempt() : step();
    }

private:
    // The operation itself went wrong, and not the computation after it.
    [[nodiscard]] bool failed() const {
        if (outcome_.kind == Outcome::Kind::Cut)
            return outcome_.limit == Limit::Buffer || outcome_.limit == Limit::Queue;
        return outcome_.kind == Outcome::Kind::Faulted && outcome_.fault.pc == outcome_.pc &&
               outcome_.fault.kind() != FaultKind::Refcount;
    }
    [[nodiscard]] std::string value(std::int64_t number) const {
        return look_.valueOf(number, *origin_.type, place_);
    }
    [[nodiscard]] std::string object() const {
        return isData(outcome_.address) ? look_.objectName(objectOf(outcome_.address)) : place_;
    }

    [[nodiscard]] Deed withoutStep() const {
        if (!outcome_.started) return {"spin", "went round an endless loop, which has no step in it"};
        return {"begin", "began"};
    }

    [[nodiscard]] Deed drain() const {
        if (outcome_.closed) return {"end the read section", "let the end of a read section through"};
        const std::string store = format("{} = {}", place_, value(outcome_.after));
        return {format("write {}", store),
                format("{} {} to memory", failed() ? "tried to write" : "wrote", store)};
    }

    [[nodiscard]] Deed attempt() const {
        const Op op = in_.action.op;
        const std::string where = isData(outcome_.address) ? place_ : "through a pointer that leads nowhere";
        if (op == Op::Load || op == Op::TestBit) return deed("read", "tried to read", where);
        if (op == Op::Store || op == Op::Update || op == Op::CpuAdd)
            return deed("write", "tried to write", where);
        if (outcome_.address == 0) return deed("call", "called", format("{}()", origin_.callee));
        return deed("call", "called",
                    format("{}() on {}", origin_.callee, origin_.type == nullptr ? object() : place_));
    }

    [[nodiscard]] Deed step() const {
        switch (in_.action.op) {
            case Op::Load:
            case Op::TestBit: return load();
            case Op::Store:
            case Op::CpuAdd: return store();
            case Op::Update: return update();
            case Op::Lock:
            case Op::TryLock:
            case Op::Unlock: return lock();
            case Op::Fence: return deed("pass", "passed", "a full barrier");
            case Op::Barrier: return deed("pass", "passed", format("{}()", origin_.callee));
            case Op::Interrupts:
                return deed("turn", "turned",
                            machine_.task(after_, actor_.task).masked ? "interrupts off" : "interrupts on");
            case Op::Down:
            case Op::TryDown:
            case Op::Up: return count();
            case Op::Wait:
                return {format("pass {}", place_), format("found {} completed, and went on", place_)};
            case Op::Complete: return deed("complete", "completed", place_);
            case Op::CompleteAll: return deed("complete", "completed", place_ + " for all");
            default: return rcu();
        }
    }

    [[nodiscard]] std::string bit() const {
        return origin_.label.empty() ? format("a bit of {}", place_)
                                     : format("{} in {}", origin_.label, place_);
    }

    [[nodiscard]] Deed load() const {
        const char* source = outcome_.forwarded ? ", from its own store buffer" : "";
        if (in_.action.op == Op::TestBit)
            return {"test " + bit(),
                    format("found {} {}{}", bit(), outcome_.result != 0 ? "set" : "clear", source)};
        return {"read " + place_, format("read {} and got {}{}", place_, value(outcome_.before), source)};
    }

    [[nodiscard]] Deed store() const {
        const std::string text = format("{} = {}", place_, value(outcome_.after));
        if (outcome_.buffered) return {"buffer " + text, format("put {} in its store buffer", text)};
        return deed("write", "wrote", text);
    }

    [[nodiscard]] Deed update() const {
        if (in_.action.onBit && in_.action.change != Change::Xor) {
            const bool sets = in_.action.change == Change::Or;
            Deed done = sets ? deed("set", "set", bit()) : deed("clear", "cleared", bit());
            if (outcome_.before == outcome_.after)
                done.told = format("found {} {} already", bit(), sets ? "set" : "clear");
            return done;
        }
        if (outcome_.before != outcome_.after) return count();
        return {format("leave {} at {}", place_, value(outcome_.before)),
                format("found {} in {}, so {}() changed nothing", value(outcome_.before), place_,
                       origin_.callee)};
    }

    [[nodiscard]] Deed count() const {
        if (outcome_.before == outcome_.after) return deed("fail to lower", "failed to lower", place_);
        const char* verb = outcome_.after > outcome_.before ? "raised" : "lowered";
        if (in_.action.change == Change::Exchange || in_.action.change == Change::CompareExchange)
            verb = "swapped";
        const std::string from = value(outcome_.before);
        const std::string to = value(outcome_.after);
        return {format("{} {} → {}", place_, from, to),
                format("{} {} from {} to {}", verb, place_, from, to)};
    }

    [[nodiscard]] Deed lock() const {
        std::string rest = place_;
        if (in_.action.op == Op::Unlock) {
            Deed done = deed("release", "released", rest);
            if (outcome_.buffered) done.told += ", with a store that is still in its buffer";
            return done;
        }
        if (outcome_.before == outcome_.after)
            return {"fail to take " + rest, format("tried {}, and found it held", rest)};
        if (in_.action.lock == LockKind::Read) rest += " for reading";
        if (in_.action.lock == LockKind::Write) rest += " for writing";
        if (in_.action.masking != Masking::None) rest += ", with interrupts off";
        return deed("take", "took", rest);
    }

    [[nodiscard]] Deed rcu() const {
        switch (in_.action.op) {
            case Op::EnterSection: return deed("enter", "entered", "a read section");
            case Op::LeaveSection: {
                Deed done{"leave the read section", "left its read section"};
                if (outcome_.buffered) done.told += ", which ends once its store buffer has drained that far";
                return done;
            }
            case Op::StartGrace: return deed("start", "started", "a grace period");
            case Op::AwaitGrace: return deed("see", "saw", "its grace period end");
            case Op::Free:
                return deed("free", "freed", outcome_.address == 0 ? "NULL, which does nothing" : object());
            default:
                return {format("queue {} for RCU", object()),
                        format("queued {} with {}()", object(), origin_.callee)};
        }
    }

    const Machine& machine_;
    const State& after_;
    Inspector look_;
    const Actor& actor_;
    const Outcome& outcome_;
    Instruction in_;
    Program::Origin origin_;
    std::string place_;
};

Prospect blockedOnWord(const Machine& machine, const State& state, const Inspector& look,
                       const Outcome& outcome) {
    const Op op = machine.program().instruction(outcome.pc).action.op;
    const std::string place = look.nameOf(outcome.address, machine.program().origin(outcome.pc).type);
    Prospect prospect{Prospect::Kind::Blocked, "waits for " + place, look.holdersOf(outcome.address),
                      outcome.address};
    if (op != Op::Lock) {
        prospect.text += op == Op::Down ? " to rise above 0" : " to be completed";
    } else if (prospect.waitsFor == std::vector{outcome.fault.task}) {
        prospect.text += ", which it holds itself";
    } else if (!prospect.waitsFor.empty()) {
        prospect.text += format(", which {} hold{}", look.namesOf(prospect.waitsFor),
                                prospect.waitsFor.size() == 1 ? "s" : "");
    }
    for (std::size_t cpu = 0; op == Op::Lock && prospect.waitsFor.empty() && cpu < state.cpus.size(); ++cpu) {
        if (std::ranges::count(state.cpus[cpu].buffer, outcome.address, &Buffered::address) == 0) continue;
        prospect.waitsFor = {static_cast<int>(cpu)};
        prospect.text += format(", whose release is in {}'s store buffer", look.namesOf(prospect.waitsFor));
    }
    return prospect;
}

// An actor that is waiting for nothing in particular.
Prospect resting(const Machine& machine, const State& state, const Actor& actor) {
    using Kind = Prospect::Kind;
    if (actor.kind == Actor::Kind::Buffer) return {Kind::Idle, "is empty"};
    if (actor.kind == Actor::Kind::Rcu) return {Kind::Idle, "has no callback to run"};
    if (machine.task(state, actor.task).status == Task::Status::Finished)
        return {Kind::Finished, "has finished"};
    if (const int handler = machine.interrupterOf(state, actor.cpu); handler >= 0)
        return {Kind::Blocked,
                format("waits for the interrupt {} to return", machine.taskName(handler)),
                {handler}};
    if (machine.task(state, actor.cpu).status == Task::Status::Finished)
        return {Kind::Finished, "never came"};
    return {Kind::Blocked,
            format("cannot come while {} has interrupts off", machine.taskName(actor.cpu)),
            {actor.cpu}};
}

} // namespace

std::string narrate(const Run& run, int index) {
    const Machine& machine = run.machine();
    const auto& [number, outcome] = run.step(index);
    const Actor& actor = machine.actor(number);
    const State after = index + 1 == run.position() ? run.state() : run.stateAt(index + 1);
    const std::string told = Teller(machine, after, run.births(), number, outcome).tell().told;
    if (actor.kind == Actor::Kind::Buffer)
        return format("{}'s store buffer {}.", machine.taskName(actor.task), told);
    if (actor.kind == Actor::Kind::Rcu && outcome.grace >= 0)
        return format("A grace period ended, and RCU {}{}.", outcome.started ? "ran a callback, which " : "",
                      told);
    if (actor.kind == Actor::Kind::Rcu) return format("RCU's callback {}.", told);
    const bool interrupts = actor.kind == Actor::Kind::Interrupt && outcome.started;
    const bool ends = outcome.fine() && machine.task(after, actor.task).status == Task::Status::Finished;
    return format("{} {}{}.{}", actor.name,
                  interrupts ? format("interrupted {}, and ", machine.taskName(actor.cpu)) : "", told,
                  ends ? " That was its last step." : "");
}

Prospect prospectOf(const Machine& machine, const State& state, const std::vector<int>& births, int actor) {
    State after = state;
    const Outcome outcome = machine.step(after, actor);
    if (outcome.kind != Outcome::Kind::Blocked)
        return {Prospect::Kind::Ready,
                Teller(machine, after, births, actor, outcome).tell().next,
                {},
                outcome.address};
    const Inspector look(machine, state, births);
    switch (outcome.wait) {
        case Wait::Buffer: return {Prospect::Kind::Blocked, "waits for its store buffer to drain"};
        case Wait::Word: return blockedOnWord(machine, state, look, outcome);
        case Wait::Nothing: return resting(machine, state, machine.actor(actor));
        case Wait::Grace: break;
    }
    const std::vector<int> readers = look.readersBefore(outcome.grace);
    return {
        Prospect::Kind::Blocked,
        format("waits for the read section{} of {}", readers.size() == 1 ? "" : "s", look.namesOf(readers)),
        readers};
}

} // namespace lockstep::race
