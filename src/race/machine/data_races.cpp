// Finding data races.
//
// A data race is two accesses to the same memory by different tasks, of which at least one writes and at
// least one is plain C, with nothing to order them. Under an interleaving semantics, "nothing orders them"
// means that some schedule brings both tasks to the point where either access could be the next step. The
// search visits every state, so it is enough to look in each for two such next steps. No vector clocks are
// needed.

#include "race/machine/machine.h"
#include "race/machine/task_runner.h"
#include "race/program/op_traits.h"

namespace lockstep::race {
namespace {

struct PendingAccess {
    int task;
    int pc;
    Address address;
    int size;
    bool writes;
    bool plain;
};

// Nothing, unless the task's next step reads or writes data.
std::optional<PendingAccess> pendingAccessOf(const Program& program, const Task& task, int number) {
    if (task.status != Task::Status::Parked) return std::nullopt;
    const Instruction& in = program.instruction(task.pc());
    const OpTraits::Access access = traitsOf(in.action.op).access;
    const bool writes = access == OpTraits::Access::Write;
    if (!writes && access != OpTraits::Access::Read) return std::nullopt;
    if (!isData(task.target(in))) return std::nullopt;
    return PendingAccess{
        number, task.pc(), task.target(in), sizeOf(in.scalar), writes, in.action.ordering == Ordering::Plain};
}

bool conflict(const PendingAccess& a, const PendingAccess& b) {
    const bool overlap = a.address < b.address + b.size && b.address < a.address + a.size;
    return overlap && (a.writes || b.writes) && (a.plain || b.plain);
}

// Interrupts do not nest, so two handlers of one CPU never run at the same time.
bool areHandlersOfOneCpu(const Program& program, int earlierTask, int laterTask) {
    const int cpu = program.cpuOfTask(earlierTask);
    const bool earlierIsThread = earlierTask == cpu;
    return !earlierIsThread && cpu == program.cpuOfTask(laterTask);
}

} // namespace

// An unstarted task as it would stand before its first step. If it cannot start now, it stays unstarted.
Task Machine::previewStart(const State& state, int number) const {
    int function = -1;
    Address argument = 0;
    if (number < program_->callbackTask()) {
        if (isSchedulable(state, actor(number))) function = entryFunctionOf(number);
    } else if (const int next = nextCallback(state); next >= 0 && next < state.firstBlockedEntry()) {
        const RcuEntry& entry = state.shared.queue[static_cast<std::size_t>(next)];
        function = functionOf(entry.function);
        argument = entry.head;
    }
    if (function < 0 || function >= std::ssize(program_->functions)) return {};

    State scratch = state;
    Task handler;
    Outcome ignored;
    std::int64_t fuel = limits::kPrivateWork;
    TaskRunner runner(*this, scratch, handler, number, ignored, fuel);
    if (!runner.interpreter.start(function, argument)) return {};
    return handler;
}

std::optional<Fault> Machine::raceIn(const State& state, const std::function<void()>& poll) const {
    std::vector<PendingAccess> accesses;
    for (int number = 0; number <= program_->callbackTask(); ++number) {
        std::optional<PendingAccess> access;
        if (const Task& own = task(state, number); own.status == Task::Status::Unstarted) {
            // A handler or a callback that could begin now is about to make its first access.
            access = pendingAccessOf(*program_, previewStart(state, number), number);
            if (poll) poll();
        } else {
            access = pendingAccessOf(*program_, own, number);
        }
        if (!access) continue;
        for (const PendingAccess& other : accesses) {
            if (conflict(other, *access) && !areHandlersOfOneCpu(*program_, other.task, number))
                return Fault{Cause::Race, other.task, other.pc, other.address, number, access->pc};
        }
        accesses.push_back(*access);
    }
    return std::nullopt;
}

} // namespace lockstep::race
