#include "race/machine/machine.h"

#include "race/machine/interpreter.h"
#include "race/machine/model_memory.h"

namespace lockstep::race {
namespace {

using Status = Task::Status;

struct Access {
    int task;
    int pc;
    Address address;
    int size;
    bool writes;
    bool plain;
};

std::optional<Access> nextAccess(const Program& program, const Task& task, int number) {
    if (task.status != Status::Parked) return std::nullopt;
    const Instruction& in = program.instruction(task.pc());
    const Op op = in.action.op;
    if (op < Op::Load || op > Op::CpuAdd || !isData(task.target(in))) return std::nullopt;
    return Access{number, task.pc(), task.target(in), sizeOf(in.scalar), op >= Op::Store, in.action.plain};
}

bool conflict(const Access& a, const Access& b) {
    return (a.writes || b.writes) && (a.plain || b.plain) && a.address < b.address + b.size &&
           b.address < a.address + a.size;
}

} // namespace

// An interpreter and its memory, for one task.
class Machine::Runner {
public:
    Runner(const Machine& machine, State& state, Task& task, int number, Outcome& outcome, std::int64_t& fuel)
        : memory(machine.program(), state, task, viewerOf(machine, state, number), outcome),
          interpreter(machine.program(), memory, task, outcome, fuel),
          task_(task),
          outcome_(outcome) {
        outcome.fault.task = number;
    }

    // Entering is a step of its own only if what comes first cannot be done yet.
    void enter(int function, std::int64_t argument = 0) {
        outcome_.started = true;
        if (!interpreter.start(function, argument) || task_.status != Status::Parked || interpreter.step())
            return;
        if (outcome_.kind != Outcome::Kind::Blocked) return;
        outcome_.kind = Outcome::Kind::Stepped;
        outcome_.pc = -1;
    }

    void proceed() {
        if (task_.status == Status::Spinning) {
            outcome_.looped = true;
        } else {
            interpreter.step();
        }
    }

    ModelMemory memory;
    Interpreter<ModelMemory> interpreter;

private:
    static ModelMemory::Viewer viewerOf(const Machine& machine, State& state, int number) {
        const int cpu = machine.program().cpuOfTask(number);
        const bool buffers = cpu >= 0 && traitsOf(machine.rules().model).hasStoreBuffers;
        return {.number = number,
                .cpu = std::max(cpu, 0),
                .inInterrupt = number != cpu && number != machine.program().soloTask(),
                .buffer = buffers ? &state.cpus[static_cast<std::size_t>(cpu)].buffer : nullptr};
    }

    Task& task_;
    Outcome& outcome_;
};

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

int Machine::entryOf(int task) const {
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
    const std::vector<Deferred>& queue = state.shared.queue;
    const auto found = std::ranges::find_if(queue, [](const Deferred& entry) { return entry.head != 0; });
    return found == queue.end() ? -1 : static_cast<int>(found - queue.begin());
}

Outcome Machine::start(State& state) const {
    state = {.shared = {.bytes = std::vector<std::byte>(static_cast<std::size_t>(program_->globalBytes + 7) /
                                                        8 * 8)},
             .cpus = std::vector<Cpu>(program_->threads.size())};
    for (int number = 0; number < program_->callbackTask(); ++number)
        state.cpus[static_cast<std::size_t>(actor(number).cpu)].tasks.emplace_back();
    Outcome outcome;
    std::int64_t fuel = limits::kPrivateWork;
    runAlone(state, program_->initialisers, outcome, fuel);
    runAlone(state, program_->setup, outcome, fuel);
    // A thread that cannot reach its first step stays unstarted: the trouble belongs to that step.
    fuel = limits::kPrivateWork;
    for (std::size_t cpu = 0; outcome.fine() && cpu < state.cpus.size(); ++cpu) {
        Shared before = state.shared;
        Outcome ahead;
        Task& thread = state.cpus[cpu].tasks[0];
        const auto number = static_cast<int>(cpu);
        if (Runner(*this, state, thread, number, ahead, fuel).interpreter.start(entryOf(number))) continue;
        thread = {};
        state.shared = std::move(before);
    }
    return outcome;
}

void Machine::runAlone(State& state, int function, Outcome& outcome, std::int64_t& fuel) const {
    if (function < 0 || !outcome.fine()) return;
    Task solo;
    Runner runner(*this, state, solo, program_->soloTask(), outcome, fuel);
    bool fine = runner.interpreter.start(function);
    while (fine && solo.status == Status::Parked) fine = runner.interpreter.step();
    if (outcome.kind == Outcome::Kind::Blocked) outcome.fail(Cause::Deadlock, outcome.address);
    if (solo.status == Status::Spinning) {
        outcome.fail(Cause::Livelock);
        outcome.fault.pc = solo.pc();
    }
    outcome.fault.inFinally = function == program_->finally;
}

bool Machine::mayRun(const State& state, const Actor& who) const {
    const Task& own = task(state, who.task);
    if (own.status == Status::Finished) return false;
    if (who.kind == Actor::Kind::Interrupt && own.running()) return true;
    if (interrupterOf(state, who.cpu) >= 0) return false;
    const Task& thread = task(state, who.cpu);
    return who.kind == Actor::Kind::Thread || (!thread.masked && thread.status != Status::Finished);
}

Outcome Machine::step(State& state, int index) const {
    const Actor& who = actor(index);
    Outcome outcome;
    std::int64_t fuel = limits::kPrivateWork;
    if (who.kind == Actor::Kind::Rcu) {
        stepCallback(state, outcome, fuel);
        return outcome;
    }
    Cpu& cpu = state.cpus[static_cast<std::size_t>(who.cpu)];
    if (who.kind == Actor::Kind::Buffer ? cpu.buffer.empty() : !mayRun(state, who)) {
        outcome.block(Wait::Nothing);
        return outcome;
    }
    Task& own = cpu.tasks[static_cast<std::size_t>(who.slot)];
    Runner runner(*this, state, own, who.task, outcome, fuel);
    if (who.kind == Actor::Kind::Buffer) {
        runner.memory.drain();
    } else if (own.status == Status::Unstarted) {
        runner.enter(entryOf(who.task));
    } else {
        runner.proceed();
    }
    return outcome;
}

void Machine::stepCallback(State& state, Outcome& outcome, std::int64_t& fuel) const {
    Task& own = state.shared.callback;
    Runner runner(*this, state, own, program_->callbackTask(), outcome, fuel);
    const int next = nextCallback(state);
    if (own.running()) {
        runner.proceed();
    } else if (next < 0) {
        outcome.block(Wait::Nothing);
    } else if (const Deferred entry = state.shared.queue[static_cast<std::size_t>(next)];
               runner.memory.dequeue(next)) {
        const Object* holder = state.shared.find(objectOf(entry.head));
        const bool headIsGone = holder != nullptr && holder->dead;
        const auto function = static_cast<std::size_t>(functionOf(entry.function));
        outcome.fault.pc = entry.pc;
        if (entry.function == 0) {
            outcome.pc = entry.pc;
            outcome.address = addressOf(objectOf(entry.head));
            runner.memory.free(outcome.address);
        } else if (function >= program_->functions.size()) {
            outcome.fail(Cause::BadCall, entry.function);
        } else {
            runner.enter(static_cast<int>(function), entry.head);
        }
        // RCU itself reads the head, whatever the callback does with it.
        if (headIsGone && outcome.fine()) {
            runner.memory.reach(entry.head, 1);
            outcome.fault.pc = entry.pc;
        }
    }
    if (own.status == Status::Finished) own.status = Status::Unstarted;
}

Outcome Machine::conclude(State& state) const {
    Outcome outcome;
    for (int number = 0; number <= program_->callbackTask(); ++number) {
        const Task& own = task(state, number);
        if (own.running() || (number < std::ssize(state.cpus) && own.status != Status::Finished)) {
            outcome.fail(Cause::Deadlock);
            return outcome;
        }
    }
    std::int64_t fuel = limits::kPrivateWork;
    runAlone(state, program_->finally, outcome, fuel);
    while (outcome.fine() && (state.shared.callback.running() || nextCallback(state) >= 0)) {
        stepCallback(state, outcome, fuel);
        if (--fuel < 0) outcome.cut(Limit::Work);
        if (outcome.kind == Outcome::Kind::Blocked) outcome.fail(Cause::Deadlock);
    }
    if (!outcome.fine() || state.shared.objects.empty()) return outcome;
    const std::vector<int> leaked = leakedObjects(*program_, state.shared);
    if (leaked.empty()) return outcome;
    outcome.fault = {};
    outcome.fail(Cause::Leak, addressOf(leaked[0]));
    return outcome;
}

Task Machine::entered(const State& state, int number) const {
    Deferred entry;
    if (number < program_->callbackTask()) {
        if (mayRun(state, actor(number))) entry.function = functionAddress(entryOf(number));
    } else if (const int next = nextCallback(state); next >= 0 && next < state.horizon()) {
        entry = state.shared.queue[static_cast<std::size_t>(next)];
    }
    const int function = functionOf(entry.function);
    if (function < 0 || function >= std::ssize(program_->functions)) return {};
    State copy = state;
    Task handler;
    Outcome ahead;
    std::int64_t fuel = limits::kPrivateWork;
    const bool fine =
        Runner(*this, copy, handler, number, ahead, fuel).interpreter.start(function, entry.head);
    return fine ? handler : Task{};
}

std::optional<Fault> Machine::raceIn(const State& state, const std::function<void()>& between) const {
    std::vector<Access> accesses;
    for (int number = 0; number <= program_->callbackTask(); ++number) {
        // A handler or a callback that may begin now is about to do the first thing in it.
        const Task& own = task(state, number);
        const std::optional<Access> access = own.status == Status::Unstarted
                                                 ? nextAccess(*program_, entered(state, number), number)
                                                 : nextAccess(*program_, own, number);
        if (between && own.status == Status::Unstarted) between();
        if (!access) continue;
        for (const Access& other : accesses) {
            // Interrupts do not nest, so two of one CPU never overlap.
            const bool siblings = other.task != program_->cpuOfTask(other.task) &&
                                  program_->cpuOfTask(other.task) == program_->cpuOfTask(number);
            if (conflict(other, *access) && !siblings)
                return Fault{Cause::Race, other.task, other.pc, other.address, number, access->pc};
        }
        accesses.push_back(*access);
    }
    return std::nullopt;
}

} // namespace lockstep::race
