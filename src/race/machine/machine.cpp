#include "race/machine/machine.h"

#include <algorithm>
#include <cassert>

#include "race/machine/reachability.h"
#include "race/machine/task_runner.h"

namespace lockstep::race {
namespace {

// The first step of an entry that has just left RCU's queue.
void beginCallback(const Program& program, const Shared& shared, const RcuEntry& entry, TaskRunner& runner,
                   Outcome& outcome) {
    const Object* holder = shared.find(objectOf(entry.head));
    const bool headWasFreed = holder != nullptr && holder->dead;
    const auto function = static_cast<std::size_t>(functionOf(entry.function));
    outcome.fault.pc = entry.pc;
    if (entry.function == 0) { // kfree_rcu()
        outcome.pc = entry.pc;
        outcome.address = addressOf(objectOf(entry.head));
        runner.memory.free(outcome.address);
    } else if (function >= program.functions.size()) {
        outcome.fail(Cause::BadCall, entry.function);
    } else {
        runner.begin(static_cast<int>(function), entry.head);
    }
    // RCU itself reads the head, so a freed one is a fault even if the callback never touches it.
    if (headWasFreed && outcome.fine()) {
        runner.memory.checkAccess(entry.head, 1);
        outcome.fault.pc = entry.pc;
    }
}

} // namespace

Machine::Machine(std::shared_ptr<const Program> program, Rules rules)
    : program_(std::move(program)), rules_(rules) {
    for (const Program::Thread& thread : program_->threads)
        actors_.push_back({Actor::Kind::Thread, thread.name, actorCount(), actorCount()});
    for (const Program::Interrupt& handler : program_->interrupts) {
        const auto slot = static_cast<int>(std::ranges::count(actors_, handler.thread, &Actor::cpu));
        actors_.push_back({Actor::Kind::Interrupt, handler.name, actorCount(), handler.thread, slot});
    }
    if (program_->usesCallbacks) actors_.push_back({Actor::Kind::Rcu, "rcu", actorCount(), -1});
    if (!traitsOf(rules.model).hasStoreBuffers) return;
    for (int cpu = 0; cpu < std::ssize(program_->threads); ++cpu)
        actors_.push_back({Actor::Kind::Buffer, actor(cpu).name + ".drain", cpu, cpu});
}

const Task& Machine::task(const State& state, int number) const {
    if (number == program_->callbackTask()) return state.shared.callback;
    const Actor& who = actor(number);
    return state.cpus[static_cast<std::size_t>(who.cpu)].tasks[static_cast<std::size_t>(who.slot)];
}

std::string_view Machine::taskName(int number) const {
    if (number < program_->callbackTask()) return actor(number).name;
    return number == program_->callbackTask() ? "rcu" : "SETUP";
}

int Machine::entryFunctionOf(int task) const {
    const auto index = static_cast<std::size_t>(task);
    const std::size_t threads = program_->threads.size();
    return index < threads ? program_->threads[index].function
                           : program_->interrupts[index - threads].function;
}

int Machine::interrupterOf(const State& state, int cpu) const {
    for (auto number = static_cast<int>(program_->threads.size()); number < program_->callbackTask();
         ++number) {
        if (actor(number).cpu == cpu && task(state, number).running()) return number;
    }
    return -1;
}

int Machine::nextCallback(const State& state) {
    const std::vector<RcuEntry>& queue = state.shared.queue;
    const auto found = std::ranges::find_if(queue, &RcuEntry::isCallback);
    return found == queue.end() ? -1 : static_cast<int>(found - queue.begin());
}

Outcome Machine::start(State& state) const {
    const std::size_t globalBytes = wholeWords(static_cast<std::size_t>(program_->globalBytes));
    state = {.shared = {.bytes = std::vector<std::byte>(globalBytes)},
             .cpus = std::vector<Cpu>(program_->threads.size())};
    for (int number = 0; number < program_->callbackTask(); ++number)
        state.cpus[static_cast<std::size_t>(actor(number).cpu)].tasks.emplace_back();

    Outcome outcome;
    std::int64_t fuel = limits::kPrivateWork;
    runAlone(state, program_->initialisers, outcome, fuel);
    runAlone(state, program_->setup, outcome, fuel);
    if (!outcome.fine()) return outcome;

    fuel = limits::kPrivateWork;
    for (int number = 0; number < std::ssize(state.cpus); ++number) {
        Shared before = state.shared;
        Outcome ignored;
        Task& thread = state.cpus[static_cast<std::size_t>(number)].tasks[0];
        TaskRunner runner(*this, state, thread, number, ignored, fuel);
        if (runner.interpreter.start(entryFunctionOf(number))) continue;
        // The thread faults or is cut off before its first step. Leave it unstarted, so that this happens
        // when a schedule first moves it.
        thread = {};
        state.shared = std::move(before);
    }
    return outcome;
}

// Runs the initialisers, SETUP or FINALLY to the end, if the program has it and nothing has gone wrong yet.
// No other actor moves meanwhile, so any wait would last for ever.
void Machine::runAlone(State& state, int function, Outcome& outcome, std::int64_t& fuel) const {
    if (function < 0 || !outcome.fine()) return;
    Task solo;
    TaskRunner runner(*this, state, solo, program_->soloTask(), outcome, fuel);
    bool fine = runner.interpreter.start(function);
    while (fine && solo.status == Task::Status::Parked) fine = runner.interpreter.step();
    if (outcome.kind == Outcome::Kind::Blocked) outcome.fail(Cause::Deadlock, outcome.address);
    if (solo.status == Task::Status::Spinning) {
        outcome.fail(Cause::Livelock);
        outcome.fault.pc = solo.pc();
    }
    outcome.fault.inFinally = function == program_->finally;
}

// Whether a thread or an interrupt can have its CPU now. Its next step may still be blocked.
bool Machine::isSchedulable(const State& state, const Actor& who) const {
    assert(who.kind == Actor::Kind::Thread || who.kind == Actor::Kind::Interrupt);
    const Task& own = task(state, who.task);
    if (own.status == Task::Status::Finished) return false;
    // A handler that has begun keeps the CPU until it returns.
    if (who.kind == Actor::Kind::Interrupt && own.running()) return true;
    if (interrupterOf(state, who.cpu) >= 0) return false;
    if (who.kind == Actor::Kind::Thread) return true;
    // An interrupt can arrive while its thread is unfinished and has interrupts on.
    const Task& thread = task(state, who.cpu);
    return !thread.masked && thread.status != Task::Status::Finished;
}

Outcome Machine::step(State& state, int index) const {
    assert(index >= 0 && index < actorCount());
    const Actor& who = actor(index);
    Outcome outcome;
    std::int64_t fuel = limits::kPrivateWork;
    if (who.kind == Actor::Kind::Rcu) {
        stepRcu(state, outcome, fuel);
        return outcome;
    }
    Cpu& cpu = state.cpus[static_cast<std::size_t>(who.cpu)];
    const bool hasWork = who.kind == Actor::Kind::Buffer ? !cpu.buffer.empty() : isSchedulable(state, who);
    if (!hasWork) {
        outcome.block(Wait::Nothing);
        return outcome;
    }
    Task& own = cpu.tasks[static_cast<std::size_t>(who.slot)];
    TaskRunner runner(*this, state, own, who.task, outcome, fuel);
    if (who.kind == Actor::Kind::Buffer) {
        runner.memory.drainOldest();
    } else if (own.status == Task::Status::Unstarted) {
        runner.begin(entryFunctionOf(who.task));
    } else {
        runner.resume();
    }
    return outcome;
}

// Goes on with the running callback, or else begins the oldest one if its grace period is over.
void Machine::stepRcu(State& state, Outcome& outcome, std::int64_t& fuel) const {
    Task& own = state.shared.callback;
    TaskRunner runner(*this, state, own, program_->callbackTask(), outcome, fuel);
    if (own.running()) {
        runner.resume();
    } else if (const int next = nextCallback(state); next < 0) {
        outcome.block(Wait::Nothing);
    } else {
        const RcuEntry entry = state.shared.queue[static_cast<std::size_t>(next)];
        if (runner.memory.dequeue(next)) beginCallback(*program_, state.shared, entry, runner, outcome);
    }
    // The same task runs the next callback.
    if (own.status == Task::Status::Finished) own.status = Task::Status::Unstarted;
}

Outcome Machine::conclude(State& state) const {
    Outcome outcome;
    for (int number = 0; number <= program_->callbackTask(); ++number) {
        // Every thread has to finish. An interrupt may never come, but one that has begun has to finish too.
        const Task& own = task(state, number);
        const bool isThread = number < std::ssize(state.cpus);
        if (isThread ? own.status != Task::Status::Finished : own.running()) {
            outcome.fail(Cause::Deadlock);
            return outcome;
        }
    }

    std::int64_t fuel = limits::kPrivateWork;
    runAlone(state, program_->finally, outcome, fuel);
    // FINALLY may have queued callbacks.
    while (outcome.fine() && (state.shared.callback.running() || nextCallback(state) >= 0)) {
        stepRcu(state, outcome, fuel);
        if (--fuel < 0) outcome.cutOff(Limit::Work);
        if (outcome.kind == Outcome::Kind::Blocked) outcome.fail(Cause::Deadlock);
    }
    if (!outcome.fine() || state.shared.objects.empty()) return outcome;

    if (const std::vector<int> leaked = leakedObjects(*program_, state.shared); !leaked.empty()) {
        outcome.fault = {}; // a leak belongs to no task and no line
        outcome.fail(Cause::Leak, addressOf(leaked[0]));
    }
    return outcome;
}

} // namespace lockstep::race
