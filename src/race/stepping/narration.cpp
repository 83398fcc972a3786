#include "race/stepping/narration.h"

#include <fmt/format.h>

#include <cassert>

#include "race/program/op_traits.h"
#include "race/stepping/inspector.h"

namespace lockstep::race {
namespace {

using fmt::format;

StepPhrases phrases(std::string_view verb, std::string_view past, std::string_view rest) {
    return {format("{} {}", verb, rest), format("{} {}", past, rest)};
}

class StepDescriber {
public:
    StepDescriber(const Machine& machine, const State& after, std::vector<int> objectsByAge, int actor,
                  const Outcome& outcome)
        : machine_(machine),
          after_(after),
          inspector_(machine, after, std::move(objectsByAge)),
          actor_(machine.actor(actor)),
          outcome_(outcome) {}

    StepPhrases describe() {
        if (outcome_.pc < 0) return withoutStep();
        in_ = machine_.program().instruction(outcome_.pc);
        origin_ = machine_.program().origin(outcome_.pc);
        place_ = inspector_.nameOf(outcome_.address, origin_.type);
        if (actor_.kind == Actor::Kind::Buffer) return drain();
        // RCU took an entry off its queue and started no callback, so the entry was a kfree_rcu().
        if (actor_.kind == Actor::Kind::Rcu && outcome_.rcuEntry >= 0 && !outcome_.started)
            return failed() ? phrases("free", "tried to free", object()) : phrases("free", "freed", object());
        return failed() ? failedAttempt() : step();
    }

private:
    // Whether the operation itself went wrong, and not the computation after it. A refcount_t does change
    // before it faults, so that is told as a change.
    [[nodiscard]] bool failed() const {
        if (outcome_.kind == Outcome::Kind::Cut)
            return outcome_.limit == Limit::Buffer || outcome_.limit == Limit::Queue;
        return outcome_.kind == Outcome::Kind::Faulted && outcome_.fault.pc == outcome_.pc &&
               outcome_.fault.kind() != FaultKind::Refcount;
    }
    [[nodiscard]] std::string value(std::int64_t number) const {
        return inspector_.valueOf(number, *origin_.type, place_);
    }
    [[nodiscard]] std::string object() const {
        return isData(outcome_.address) ? inspector_.objectName(objectOf(outcome_.address)) : place_;
    }

    [[nodiscard]] StepPhrases withoutStep() const {
        if (!outcome_.started) return {"spin", "went round an endless loop, which has no step in it"};
        return {"begin", "began"};
    }

    [[nodiscard]] StepPhrases drain() const {
        if (outcome_.closedSection) return {"end the read section", "let the end of a read section through"};
        const std::string store = format("{} = {}", place_, value(outcome_.after));
        return {format("write {}", store),
                format("{} {} to memory", failed() ? "tried to write" : "wrote", store)};
    }

    [[nodiscard]] StepPhrases failedAttempt() const {
        const OpTraits::Access access = traitsOf(in_.action.op).access;
        const std::string where = isData(outcome_.address) ? place_ : "through a pointer that leads nowhere";
        if (access == OpTraits::Access::Read) return phrases("read", "tried to read", where);
        if (access == OpTraits::Access::Write) return phrases("write", "tried to write", where);
        if (outcome_.address == 0) return phrases("call", "called", format("{}()", origin_.callee));
        return phrases("call", "called",
                       format("{}() on {}", origin_.callee, origin_.type == nullptr ? object() : place_));
    }

    [[nodiscard]] StepPhrases step() const {
        switch (in_.action.op) {
            case Op::Load:
            case Op::TestBit: return load();
            case Op::Store:
            case Op::CpuAdd: return store();
            case Op::Update: return update();

            case Op::Fence: return phrases("pass", "passed", "a full barrier");
            case Op::Barrier: return phrases("pass", "passed", format("{}()", origin_.callee));

            case Op::Lock:
            case Op::TryLock: return lock();
            case Op::Unlock: return unlock();
            case Op::Interrupts:
                return phrases(
                    "turn", "turned",
                    machine_.task(after_, actor_.task).masked ? "interrupts off" : "interrupts on");

            case Op::Down:
            case Op::TryDown:
            case Op::Up: return changeOfValue();
            case Op::Wait:
                return {format("pass {}", place_), format("found {} completed, and went on", place_)};
            case Op::Complete: return phrases("complete", "completed", place_);
            case Op::CompleteAll: return phrases("complete", "completed", place_ + " for all");

            case Op::EnterSection: return phrases("enter", "entered", "a read section");
            case Op::LeaveSection: return leaveSection();
            case Op::StartGrace: return phrases("start", "started", "a grace period");
            case Op::AwaitGrace: return phrases("see", "saw", "its grace period end");
            case Op::CallRcu:
            case Op::FreeRcu:
                return {format("queue {} for RCU", object()),
                        format("queued {} with {}()", object(), origin_.callee)};
            case Op::Free:
                return phrases("free", "freed",
                               outcome_.address == 0 ? "NULL, which does nothing" : object());

            case Op::Constant:
            case Op::Move:
            case Op::Binary:
            case Op::Offset:
            case Op::CheckIndex:
            case Op::Jump:
            case Op::JumpIf:
            case Op::JumpUnless:
            case Op::Call:
            case Op::Return:
            case Op::LoadLocal:
            case Op::StoreLocal:
            case Op::ClearLocal:
            case Op::NewLocal:
            case Op::Initialise:
            case Op::Clear:
            case Op::Allocate:
            case Op::Assert:
            case Op::Refute:
            case Op::CompilerBarrier:
            case Op::Cpu: break;
        }
        assert(false && "an outcome's pc is always that of a step");
        return {};
    }

    [[nodiscard]] std::string bit() const {
        return origin_.label.empty() ? format("a bit of {}", place_)
                                     : format("{} in {}", origin_.label, place_);
    }

    [[nodiscard]] StepPhrases load() const {
        const char* source = outcome_.forwarded ? ", from its own store buffer" : "";
        if (in_.action.op == Op::TestBit)
            return {"test " + bit(),
                    format("found {} {}{}", bit(), outcome_.result != 0 ? "set" : "clear", source)};
        return {"read " + place_, format("read {} and got {}{}", place_, value(outcome_.before), source)};
    }

    [[nodiscard]] StepPhrases store() const {
        const std::string text = format("{} = {}", place_, value(outcome_.after));
        if (outcome_.buffered) return {"buffer " + text, format("put {} in its store buffer", text)};
        return phrases("write", "wrote", text);
    }

    [[nodiscard]] StepPhrases update() const {
        if (in_.action.onBit && in_.action.change != Change::Xor) {
            const bool sets = in_.action.change == Change::Or;
            StepPhrases done = sets ? phrases("set", "set", bit()) : phrases("clear", "cleared", bit());
            if (outcome_.before == outcome_.after)
                done.past = format("found {} {} already", bit(), sets ? "set" : "clear");
            return done;
        }
        if (outcome_.before != outcome_.after) return changeOfValue();
        return {format("leave {} at {}", place_, value(outcome_.before)),
                format("found {} in {}, so {}() changed nothing", value(outcome_.before), place_,
                       origin_.callee)};
    }

    [[nodiscard]] StepPhrases changeOfValue() const {
        if (outcome_.before == outcome_.after) return phrases("fail to lower", "failed to lower", place_);
        const char* verb = outcome_.after > outcome_.before ? "raised" : "lowered";
        if (in_.action.change == Change::Exchange || in_.action.change == Change::CompareExchange)
            verb = "swapped";
        const std::string from = value(outcome_.before);
        const std::string to = value(outcome_.after);
        return {format("{} {} → {}", place_, from, to),
                format("{} {} from {} to {}", verb, place_, from, to)};
    }

    [[nodiscard]] StepPhrases unlock() const {
        StepPhrases done = phrases("release", "released", place_);
        if (outcome_.buffered) done.past += ", with a store that is still in its buffer";
        return done;
    }

    [[nodiscard]] StepPhrases lock() const {
        std::string rest = place_;
        if (outcome_.before == outcome_.after)
            return {"fail to take " + rest, format("tried {}, and found it held", rest)};
        if (in_.action.lock == LockKind::Read) rest += " for reading";
        if (in_.action.lock == LockKind::Write) rest += " for writing";
        if (in_.action.masking != Masking::None) rest += ", with interrupts off";
        return phrases("take", "took", rest);
    }

    [[nodiscard]] StepPhrases leaveSection() const {
        StepPhrases done{"leave the read section", "left its read section"};
        if (outcome_.buffered) done.past += ", which ends once its store buffer has drained that far";
        return done;
    }

    const Machine& machine_;
    const State& after_;
    Inspector inspector_;
    const Actor& actor_;
    const Outcome& outcome_;
    Instruction in_;
    Program::Origin origin_;
    std::string place_;
};

} // namespace

StepPhrases describeStep(const Machine& machine, const State& after, std::vector<int> objectsByAge, int actor,
                         const Outcome& outcome) {
    return StepDescriber(machine, after, std::move(objectsByAge), actor, outcome).describe();
}

std::string narrate(const Run& run, int index) {
    const Machine& machine = run.machine();
    const auto& [number, outcome] = run.step(index);
    const Actor& actor = machine.actor(number);
    const State after = index + 1 == run.position() ? run.state() : run.stateAt(index + 1);
    const std::string told = describeStep(machine, after, run.objectsByAge(), number, outcome).past;
    if (actor.kind == Actor::Kind::Buffer)
        return format("{}'s store buffer {}.", machine.taskName(actor.task), told);
    if (actor.kind == Actor::Kind::Rcu && outcome.rcuEntry >= 0)
        return format("A grace period ended, and RCU {}{}.", outcome.started ? "ran a callback, which " : "",
                      told);
    if (actor.kind == Actor::Kind::Rcu) return format("RCU's callback {}.", told);
    const bool interrupts = actor.kind == Actor::Kind::Interrupt && outcome.started;
    const bool ends = outcome.fine() && machine.task(after, actor.task).status == Task::Status::Finished;
    return format("{} {}{}.{}", actor.name,
                  interrupts ? format("interrupted {}, and ", machine.taskName(actor.cpu)) : "", told,
                  ends ? " That was its last step." : "");
}

} // namespace lockstep::race
