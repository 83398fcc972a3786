#include "race/stepping/explanation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/units.h"
#include "race/compiler/lexer.h"
#include "race/machine/model_memory.h"
#include "race/program/bounds.h"
#include "race/stepping/inspector.h"
#include "race/stepping/narration.h"

namespace lockstep::race {
namespace {

using fmt::format;

constexpr int kSampleRounds = 64; // in which a livelock shows who goes round
constexpr std::size_t kShownFields = 4;
constexpr std::size_t kShownCode = 120; // bytes

// The name at that position, and all up to the bracket that closes its arguments.
std::vector<Token> callAt(std::string_view text, Position at) {
    std::vector<Token> call;
    int depth = 0;
    for (const Token& token : tokenize(text, at.file)) {
        const bool before = std::tie(token.at.line, token.at.column) < std::tie(at.line, at.column);
        if (before || token.kind == Token::Kind::Comment) continue;
        if (token.is(";")) break; // it came from a #define
        call.push_back(token);
        if (token.is("(")) ++depth;
        if (token.is(")") && --depth <= 0) break;
    }
    return call;
}

// On one line.
std::string spelt(const std::vector<Token>& tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (text.size() + token.text.size() > kShownCode) return text + "...";
        if (token.followsSpace && !text.empty()) text += ' ';
        text += token.text;
    }
    return text;
}

class Explainer {
public:
    Explainer(const Run& run, const Fault& fault)
        : run_(run),
          machine_(run.machine()),
          program_(machine_.program()),
          state_(run.shown()),
          look_(machine_, state_, run.births()),
          fault_(fault),
          object_(objectOf(fault.address)) {}

    [[nodiscard]] std::string explain() const {
        switch (fault_.kind()) {
            case FaultKind::Assertion: return assertion();
            case FaultKind::UseAfterFree: return useAfterFree();
            case FaultKind::DoubleFree: return doubleFree();
            case FaultKind::NullDereference:
                return format("{} went through a null pointer {}.{}", who(), where(), lastRead());
            case FaultKind::OutOfBounds: return outOfBounds();
            case FaultKind::DivisionByZero:
                return format("{} divided by zero {}.{}", who(), where(), lastRead());
            case FaultKind::Leak: return leak();
            case FaultKind::Deadlock: return deadlock();
            case FaultKind::Livelock: return livelock();
            case FaultKind::Refcount: return refcount();
            case FaultKind::DataRace: return race();
            default: return misuse();
        }
    }

private:
    [[nodiscard]] std::string who() const {
        if (fault_.task == program_.soloTask() && fault_.inFinally) return "FINALLY";
        return fault_.task == program_.callbackTask() ? "RCU" : std::string(machine_.taskName(fault_.task));
    }
    [[nodiscard]] std::string where() const { return "at " + look_.lineOf(fault_.pc); }
    [[nodiscard]] std::string place() const {
        return look_.nameOf(fault_.address, program_.origin(fault_.pc).type);
    }
    [[nodiscard]] std::string object() const { return look_.objectName(object_); }
    [[nodiscard]] std::string actorOf(int index) const {
        const Actor& actor = machine_.actor(run_.step(index).actor);
        return actor.kind == Actor::Kind::Rcu ? "RCU" : std::string(machine_.taskName(actor.task));
    }

    // The latest step before `end` that went well and that `fits`, or -1.
    template <class Fits>
    [[nodiscard]] int latest(int end, Fits fits) const {
        for (int index = end - 1; index >= 0; --index) {
            const auto& [actor, outcome] = run_.step(index);
            if (outcome.pc < 0 || (outcome.kind == Outcome::Kind::Faulted && outcome.fault.pc == outcome.pc))
                continue;
            if (fits(machine_.actor(actor), outcome, program_.instruction(outcome.pc).action.op))
                return index;
        }
        return -1;
    }

    [[nodiscard]] bool concerns(Address address) const {
        return isData(address) && objectOf(address) == object_;
    }

    [[nodiscard]] int freeing() const {
        return latest(run_.position(), [this](const Actor&, const Outcome& outcome, Op op) {
            return concerns(outcome.address) && (op == Op::Free || (op == Op::FreeRcu && outcome.grace >= 0));
        });
    }

    [[nodiscard]] int queueing(int end) const {
        return latest(end, [this](const Actor&, const Outcome& outcome, Op op) {
            return concerns(outcome.address) &&
                   (op == Op::CallRcu || (op == Op::FreeRcu && outcome.grace < 0));
        });
    }

    // The latest step that changed what is in memory at this address.
    [[nodiscard]] int writing(Address address, int end) const {
        return latest(end, [address](const Actor& actor, const Outcome& outcome, Op op) {
            const bool stores = (op == Op::Store || op == Op::CpuAdd) && !outcome.buffered;
            return outcome.address == address &&
                   (stores || actor.kind == Actor::Kind::Buffer || outcome.before != outcome.after) &&
                   !outcome.buffered;
        });
    }

    [[nodiscard]] std::string retell(int index) const {
        std::string told = narrate(run_, index);
        told.erase(told.find_last_of('.', told.find(" That was")));
        return format(" Step {}: {}.", index + 1, told);
    }

    [[nodiscard]] std::string lastRead() const {
        const int read = latest(run_.position(), [this](const Actor& actor, const Outcome&, Op op) {
            return actor.task == fault_.task && actor.kind != Actor::Kind::Buffer &&
                   (op == Op::Load || op == Op::TestBit || op == Op::Update);
        });
        if (read < 0) return "";
        const int written =
            run_.step(read).outcome.forwarded ? -1 : writing(run_.step(read).outcome.address, read);
        return (written < 0 ? "" : retell(written)) + retell(read);
    }

    [[nodiscard]] std::string assertion() const {
        const Position at = program_.origin(fault_.pc).at;
        const std::vector<Token> check = callAt(program_.file(at.file).text, at);
        const std::string text = format("{} failed {} {}.", who(), spelt(check), where());
        if (fault_.task != program_.soloTask()) return text + lastRead();
        // FINALLY takes no steps, so what it saw has to be shown.
        std::vector<std::string> seen;
        for (int id = 0; id < std::ssize(program_.globals); ++id) {
            const std::string name = look_.objectName(id);
            if (std::ranges::count(check, name, &Token::text) == 0) continue;
            const std::vector<Inspector::Field> fields = look_.fieldsOf(id, kShownFields + 1);
            if (fields.size() > kShownFields) continue;
            for (const Inspector::Field& field : fields) {
                const std::string path = look_.nameOf(field.address, field.type);
                seen.push_back(format("{} is {}", path, look_.valueOf(field.value, *field.type, path)));
            }
        }
        return seen.empty() ? text : format("{} {}.", text, joined(seen));
    }

    // The variables that pointed into the object at that moment, and could still be used.
    [[nodiscard]] std::vector<std::string> pointersAt(int position, int exceptTask) const {
        const State state = run_.stateAt(position);
        const Inspector then(machine_, state, run_.births());
        std::vector<std::string> holders;
        for (int number = 0; number < program_.callbackTask(); ++number) {
            const Task& task = machine_.task(state, number);
            bool needed = false;
            forLiveWords(program_, task,
                         [&](std::size_t word) { needed = needed || concerns(task.words[word]); });
            if (needed && number != exceptTask) holders.emplace_back(machine_.taskName(number));
        }
        for (int id = 0; id < std::ssize(program_.globals); ++id) {
            for (const Inspector::Field& field : then.fieldsOf(id, limits::kCopiedScalars)) {
                if (concerns(field.value)) holders.push_back("the global " + then.nameOf(field.address));
            }
        }
        return holders;
    }

    [[nodiscard]] std::string howFreed(int freed) const {
        if (freed < 0)
            return format("{} had been freed in {}.", object(),
                          fault_.inFinally ? "FINALLY or SETUP" : "SETUP");
        const int queued =
            machine_.actor(run_.step(freed).actor).kind == Actor::Kind::Rcu ? queueing(freed) : -1;
        return format("{} freed {} at step {}{}.", actorOf(freed), object(), freed + 1,
                      queued < 0 ? "" : format(", as {} had asked at step {}", actorOf(queued), queued + 1));
    }

    [[nodiscard]] std::string useAfterFree() const {
        const bool drains =
            run_.position() > 0 &&
            machine_.actor(run_.step(run_.position() - 1).actor).kind == Actor::Kind::Buffer &&
            !fault_.inFinally;
        std::string text =
            drains ? format("{}'s store to {}, made {}, left its buffer too late.", who(), place(), where())
                   : format("{} used {} {}.", who(), place(), where());
        if (fault_.cause == Cause::DeadLocal)
            return format("{} That was a local of {}, which had returned.", text,
                          program_.functionAt(state_.shared.find(object_)->pc).name);
        const int freed = freeing();
        text += " " + howFreed(freed);
        if (freed < 0) return text;
        const auto holders = pointersAt(freed + 1, machine_.actor(run_.step(freed).actor).task);
        if (!holders.empty())
            text += format(" At that moment {} still held a pointer to it.", joined(holders));
        const int got = latest(freed, [this](const Actor& actor, const Outcome& outcome, Op op) {
            return actor.task == fault_.task && (op == Op::Load || op == Op::Update) &&
                   concerns(outcome.before);
        });
        const int left = latest(freed, [this](const Actor& actor, const Outcome&, Op op) {
            return actor.task == fault_.task && op == Op::LeaveSection && actor.kind != Actor::Kind::Buffer;
        });
        if (got < 0) return text;
        return format("{} {} had read the pointer at step {}{}.", text, who(), got + 1,
                      left > got ? format(", and left its read section at step {}", left + 1) : "");
    }

    [[nodiscard]] std::string doubleFree() const {
        if (fault_.cause == Cause::FreedTwice)
            return format("{} freed {} a second time {}. {}", who(), object(), where(), howFreed(freeing()));
        const int queued = queueing(run_.position());
        return format("{} queued {} for RCU {}, but {}, and it was still in the queue.", who(), object(),
                      where(),
                      queued < 0 ? "it had been queued before"
                                 : format("{} had done so at step {}", actorOf(queued), queued + 1));
    }

    [[nodiscard]] std::string outOfBounds() const {
        const Program::Origin& origin = program_.origin(fault_.pc);
        switch (fault_.cause) {
            case Cause::BadIndex:
                return format("{} used index {} {}, but {} has {}.{}", who(), fault_.address, where(),
                              origin.label.empty() ? "the array" : origin.label,
                              plural(origin.type->count, "element"), lastRead());
            case Cause::OutsideObject:
                return format("{} reached outside {} {}, at byte {}.", who(), object(), where(),
                              offsetOf(fault_.address));
            case Cause::BadFree:
                return format("{} freed {} {}, which is not a pointer that kmalloc() gave.", who(), place(),
                              where());
            case Cause::BadCall:
                return format("{} called through a pointer {}, which leads to no such function.", who(),
                              where());
            default: return format("{} used a pointer {} that leads to no object.", who(), where());
        }
    }

    [[nodiscard]] std::string leak() const {
        std::vector<std::string> names;
        for (const int id : leakedObjects(program_, state_.shared)) names.push_back(look_.objectName(id));
        if (names.size() > 4) names = {names[0], names[1], plural(std::ssize(names) - 2, "more object")};
        const Object& first = *state_.shared.find(object_);
        const std::string_view maker =
            run_.state().shared.find(object_) == nullptr ? "FINALLY" : machine_.taskName(makerOf(first));
        const int unlinked = latest(run_.position(), [this](const Actor&, const Outcome& outcome, Op) {
            return concerns(outcome.before) && outcome.before != outcome.after && !outcome.buffered;
        });
        return format(
            "Everything has finished, and nobody freed {}, which no global leads to. {} allocated {} at "
            "{}{}.",
            joined(names), maker, object(), look_.lineOf(first.pc),
            unlinked < 0 ? "" : format(", and {} unlinked it at step {}", actorOf(unlinked), unlinked + 1));
    }

    // A sentence for each thread or handler that is stuck.
    [[nodiscard]] std::string waits(const State& state) const {
        std::string text;
        for (int actor = 0; actor < machine_.actorCount(); ++actor) {
            const Prospect prospect = prospectOf(machine_, state, run_.births(), actor);
            const bool pending = machine_.actor(actor).kind == Actor::Kind::Interrupt &&
                                 !machine_.task(state, actor).running();
            if (prospect.kind == Prospect::Kind::Blocked && !pending)
                text += format(" {} {}.", machine_.actor(actor).name, prospect.text);
        }
        return text;
    }

    [[nodiscard]] std::string deadlock() const {
        if (fault_.task == program_.soloTask())
            return format("{} would wait for ever {}: it runs alone.", who(), where());
        return "Nobody can step." + waits(state_);
    }

    [[nodiscard]] std::string livelock() const {
        if (fault_.task == program_.soloTask()) return format("{} never leaves the loop {}.", who(), where());
        State state = state_;
        std::map<int, int> spinning; // an actor, and where
        std::vector<State> rounds;
        for (int turn = 0; turn < kSampleRounds * machine_.actorCount(); ++turn) {
            const int actor = turn % machine_.actorCount();
            // A step may be slow, and a state that comes again shows nothing new.
            if (actor == 0 && std::ranges::count(rounds, state) > 0) break;
            if (actor == 0) rounds.push_back(state);
            const bool runsCode = machine_.actor(actor).kind != Actor::Kind::Buffer;
            const bool stepped = machine_.step(state, actor).fine();
            if (stepped && runsCode && machine_.task(state, actor).running())
                spinning[actor] = machine_.task(state, actor).pc();
            if (runsCode && !machine_.task(state, actor).running()) spinning.erase(actor);
        }
        std::string text = "From here no schedule ever finishes, though actors can still step.";
        for (const auto& [actor, pc] : spinning) {
            if (prospectOf(machine_, state, run_.births(), actor).kind == Prospect::Kind::Ready)
                text += format(" {} keeps coming back to {}.", machine_.actor(actor).name, look_.lineOf(pc));
        }
        return text + waits(state);
    }

    [[nodiscard]] std::string refcount() const {
        const int earlier = writing(fault_.address, run_.position());
        return format("{} {} {}.{}", who(),
                      fault_.cause == Cause::BelowZero
                          ? format("lowered {} below 0", place())
                          : format("raised {} from 0, which means dead,", place()),
                      where(), earlier < 0 ? "" : retell(earlier));
    }

    [[nodiscard]] std::string race() const {
        const auto access = [this](int task, int pc) {
            const Action action = program_.instruction(pc).action;
            return format("{} is about to {} it at {} ({})", machine_.taskName(task),
                          action.op >= Op::Store ? "write" : "read", look_.lineOf(pc),
                          action.plain ? "plain" : "marked");
        };
        return format("Nothing orders two accesses to {}: {}, and {}.", place(),
                      access(fault_.task, fault_.pc), access(fault_.otherTask, fault_.otherPc));
    }

    [[nodiscard]] std::string misuse() const {
        const std::string lock = look_.nameOf(fault_.address);
        const std::string sleeps =
            format("{} called {}() {}, which may sleep,", who(), program_.origin(fault_.pc).callee, where());
        switch (fault_.cause) {
            case Cause::NotHeld:
                return format("{} released {} {}, but did not hold it.", who(), lock, where());
            case Cause::EndsWithLock: return format("{} ended {}, still holding {}.", who(), where(), lock);
            case Cause::SleepsUnderLock:
                return format("{} while it held {}, a lock that spins.", sleeps, lock);
            case Cause::SleepsInInterrupt:
                return sleeps + " in an interrupt or a callback, where nothing may.";
            case Cause::SleepsMasked: return sleeps + " with interrupts off.";
            case Cause::SleepsInSection: return sleeps + " inside a read section.";
            case Cause::NoSection:
                return format("{} called rcu_read_unlock() {}, outside any read section.", who(), where());
            default: return format("{} ended {}, inside a read section.", who(), where());
        }
    }

    const Run& run_;
    const Machine& machine_;
    const Program& program_;
    const State& state_;
    Inspector look_;
    const Fault& fault_;
    int object_;
};

} // namespace

std::string explain(const Run& run, const Fault& fault) {
    return Explainer(run, fault).explain();
}

std::string describe(Limit limit) {
    switch (limit) {
        case Limit::States: return "the limit on states";
        case Limit::Time: return "the limit on time";
        case Limit::Memory: return "the limit on memory";
        case Limit::Cancelled: return "a request to stop";
        case Limit::Buffer: return format("the limit on buffer length ({} stores)", limits::kBufferLength);
        case Limit::CallDepth:
            return format("the limit on call depth ({} calls, or {} KiB of locals)", limits::kCallDepth,
                          limits::kStackWords / 128);
        case Limit::Allocation:
            return format("the limit on allocated memory ({} KiB, or {} objects for one actor)",
                          limits::kAllocatedBytes / 1024, limits::kObjectsEach);
        case Limit::Queue:
            return format("the limit of {} queued callbacks or held locks", limits::kQueueLength);
        case Limit::Work:
            return format("the limit of {} instructions without a step", withCommas(limits::kPrivateWork));
        case Limit::Length:
            return format("the limit of {} steps in a schedule", withCommas(limits::kScheduleSteps));
    }
    return {};
}

std::string describe(const std::set<Limit>& limits) {
    std::vector<std::string> parts;
    parts.reserve(limits.size());
    for (const Limit limit : limits) parts.push_back(describe(limit));
    return joined(parts);
}

std::string_view caveatOf(Model model) {
    return traitsOf(model).caveat;
}

} // namespace lockstep::race
