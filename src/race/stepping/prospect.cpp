#include "race/stepping/prospect.h"

#include <fmt/format.h>

#include <algorithm>

#include "race/stepping/inspector.h"
#include "race/stepping/narration.h"

namespace lockstep::race {
namespace {

// The first CPU with a store to this address in its buffer, or -1.
int cpuBuffering(const State& state, Address address) {
    for (std::size_t cpu = 0; cpu < state.cpus.size(); ++cpu) {
        if (std::ranges::count(state.cpus[cpu].buffer, address, &BufferEntry::address) > 0)
            return static_cast<int>(cpu);
    }
    return -1;
}

// On a lock, a semaphore or a completion.
Prospect blockedOnWord(const Program& program, const State& state, const Inspector& inspector,
                       const Outcome& outcome) {
    const Op op = program.instruction(outcome.pc).action.op;
    const std::string place = inspector.nameOf(outcome.address, program.origin(outcome.pc).type);
    Prospect prospect{Prospect::Kind::Blocked, "waits for " + place, inspector.holdersOf(outcome.address),
                      outcome.address};
    const int self = outcome.fault.task;
    if (op != Op::Lock) {
        prospect.text += op == Op::Down ? " to rise above 0" : " to be completed";
    } else if (prospect.waitsFor == std::vector{self}) {
        prospect.text += ", which it holds itself";
    } else if (!prospect.waitsFor.empty()) {
        prospect.text += fmt::format(", which {} hold{}", inspector.namesOf(prospect.waitsFor),
                                     prospect.waitsFor.size() == 1 ? "s" : "");
    } else if (const int cpu = cpuBuffering(state, outcome.address); cpu >= 0) {
        prospect.waitsFor = {cpu};
        prospect.text += fmt::format(", whose release is in {}'s store buffer", inspector.namesOf({cpu}));
    }
    return prospect;
}

Prospect blockedOnGracePeriod(const Inspector& inspector, int entry) {
    const std::vector<int> readers = inspector.readersBefore(entry);
    return {Prospect::Kind::Blocked,
            fmt::format("waits for the read section{} of {}", readers.size() == 1 ? "" : "s",
                        inspector.namesOf(readers)),
            readers};
}

// An actor that has nothing to do, or cannot have its CPU.
Prospect notSchedulable(const Machine& machine, const State& state, const Actor& actor) {
    using Kind = Prospect::Kind;
    if (actor.kind == Actor::Kind::Buffer) return {Kind::Idle, "is empty"};
    if (actor.kind == Actor::Kind::Rcu) return {Kind::Idle, "has no callback to run"};
    if (machine.task(state, actor.task).status == Task::Status::Finished)
        return {Kind::Finished, "has finished"};
    if (const int handler = machine.interrupterOf(state, actor.cpu); handler >= 0)
        return {Kind::Blocked,
                fmt::format("waits for the interrupt {} to return", machine.taskName(handler)),
                {handler}};
    // Only an interrupt that has not arrived is left.
    if (machine.task(state, actor.cpu).status == Task::Status::Finished)
        return {Kind::Finished, "never came"};
    return {Kind::Blocked,
            fmt::format("cannot come while {} has interrupts off", machine.taskName(actor.cpu)),
            {actor.cpu}};
}

} // namespace

Prospect prospectOf(const Machine& machine, const State& state, const std::vector<int>& objectsByAge,
                    int actor) {
    State after = state;
    const Outcome outcome = machine.step(after, actor);
    if (outcome.kind != Outcome::Kind::Blocked) {
        return {.kind = Prospect::Kind::Ready,
                .text = describeStep(machine, after, objectsByAge, actor, outcome).upcoming,
                .address = outcome.address};
    }
    const Inspector inspector(machine, state, objectsByAge);
    switch (outcome.wait) {
        case Wait::Buffer: return {Prospect::Kind::Blocked, "waits for its store buffer to drain"};
        case Wait::Word: return blockedOnWord(machine.program(), state, inspector, outcome);
        case Wait::Grace: return blockedOnGracePeriod(inspector, outcome.rcuEntry);
        case Wait::Nothing: break;
    }
    return notSchedulable(machine, state, machine.actor(actor));
}

} // namespace lockstep::race
