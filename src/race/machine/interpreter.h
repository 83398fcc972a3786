#pragma once

#include "race/machine/bytes.h"
#include "race/machine/steps.h"
#include "race/program/bounds.h"
#include "race/program/program.h"

namespace lockstep::race {

// Runs one task's code. All that is shared goes through `Memory`, whose calls steps.h lists; the same
// instructions can therefore run over a model or over the machine's own memory.
// Each function returns false once the outcome says why.
template <class Memory>
class Interpreter {
public:
    // `fuel` is how many more instructions may run.
    Interpreter(const Program& program, Memory& memory, Task& task, Outcome& outcome, std::int64_t& fuel)
        : program_(program),
          memory_(memory),
          task_(task),
          outcome_(outcome),
          fuel_(fuel),
          strict_(!program.litmus) {}

    // Runs from the top of a function up to its first step.
    bool start(int function, std::int64_t argument = 0) {
        const Program::Function& entered = program_.function(function);
        task_.status = Task::Status::Parked;
        task_.frames.assign(1, {entered.entry, 0});
        task_.words.assign(static_cast<std::size_t>(entered.words), 0);
        if (entered.inputs > 0) task_.words[0] = argument;
        return compute();
    }

    // Takes the step that the task is parked before, and runs up to the next. If it is blocked, nothing
    // changes.
    bool step() {
        const Instruction& in = program_.instruction(task_.pc());
        outcome_.pc = outcome_.fault.pc = task_.pc();
        outcome_.result = 0;
        if (!Steps<Memory>(memory_, task_, outcome_, in, strict_).take(outcome_.result)) return false;
        if (in.to != kNoRegister) reg(in.to) = outcome_.result;
        ++task_.frames.back().pc;
        return compute();
    }

private:
    std::int64_t& reg(int index) { return task_.words.begin()[task_.frames.back().base + index]; }

    bool compute() {
        // A step may have changed memory, so an earlier snapshot proves nothing.
        snapshot_.frames.clear();
        interval_ = kFirstLook;
        nextLook_ = fuel_ - kFirstLook;
        while (task_.status == Task::Status::Parked) {
            const int pc = task_.pc();
            const Instruction& in = program_.instruction(pc);
            if (--fuel_ < 0) return outcome_.cut(Limit::Work);
            if (isStep(in.action.op)) break;
            if (!execute(in, pc)) {
                outcome_.fault.pc = pc;
                return false;
            }
        }
        return true;
    }

    bool execute(const Instruction& in, int pc) {
        const std::int64_t a = in.inputs == 0 ? 0 : task_.read(in.a);
        const std::int64_t b = task_.read(in.b);
        switch (in.action.op) {
            case Op::Constant: reg(in.to) = in.n; break;
            case Op::Move: reg(in.to) = wrap(in.scalar, a); break;
            case Op::Binary:
                if (divides(in.binary) && b == 0) return outcome_.fail(Cause::DivisionByZero);
                reg(in.to) = apply(in.binary, in.scalar, a, b);
                break;
            case Op::Offset: reg(in.to) = advance(a, b, in.n); break;
            case Op::CheckIndex:
                if (a < 0 || a >= in.n) return outcome_.fail(Cause::BadIndex, a);
                break;
            case Op::Jump: return jump(pc, in.n);
            case Op::JumpIf: return jump(pc, a != 0 ? in.n : pc + 1);
            case Op::JumpUnless: return jump(pc, a == 0 ? in.n : pc + 1);
            case Op::Call: return call(in);
            case Op::Return: return leave(in, program_.functionAt(pc));
            case Op::LoadLocal: reg(in.to) = readScalar(frameBytes(pc, a + in.n), in.scalar); break;
            case Op::StoreLocal: writeScalar(frameBytes(pc, a + in.n), in.scalar, b); break;
            case Op::ClearLocal:
                std::memset(frameBytes(pc, in.n), 0, static_cast<std::size_t>(b));
                fuel_ -= b / kBytesPerFuel;
                break;
            case Op::Assert:
            case Op::Refute:
                if ((a != 0) != (in.action.op == Op::Assert)) return outcome_.fail(Cause::Assertion);
                break;
            case Op::Cpu: reg(in.to) = memory_.cpu(); break;
            default:
                if (!manage(in, pc, a, b)) return false;
        }
        ++task_.frames.back().pc;
        return true;
    }

    // Making and filling objects that nobody else knows of yet.
    bool manage(const Instruction& in, int pc, std::int64_t a, std::int64_t b) {
        outcome_.managed = true;
        if (in.action.op == Op::Initialise) {
            memory_.initialise(task_.target(in), in.scalar, b);
            return true;
        }
        if (in.action.op == Op::Clear) {
            memory_.clear(a);
            fuel_ -= b / kBytesPerFuel;
            return true;
        }
        const bool isLocal = in.action.op == Op::NewLocal;
        if (!isLocal && (b & kMaySleep) != 0 && !checkSleep(task_, memory_.inInterrupt(), outcome_))
            return false;
        const Address address =
            memory_.allocate(static_cast<std::uint64_t>(isLocal ? in.n : a), pc, isLocal, fuel_);
        reg(in.to) = address;
        return address != 0 || outcome_.cut(Limit::Allocation);
    }

    std::byte* frameBytes(int pc, std::int64_t offset) {
        return reinterpret_cast<std::byte*>(&reg(program_.functionAt(pc).registers)) + offset;
    }

    bool jump(int from, std::int64_t to) {
        task_.frames.back().pc = static_cast<int>(to);
        if (to > from) return true;
        outcome_.looped = true;
        // Brent's method: an endless loop comes back to a snapshot that is renewed at doubling intervals.
        if (!snapshot_.frames.empty() && snapshot_.frames.back() == task_.frames.back()) {
            fuel_ -= std::ssize(task_.words) * 8 / kBytesPerFuel;
            if (snapshot_ == task_) task_.status = Task::Status::Spinning;
        }
        if (fuel_ <= nextLook_) {
            snapshot_ = task_;
            interval_ *= 2;
            nextLook_ = fuel_ - interval_;
        }
        return true;
    }

    bool call(const Instruction& in) {
        const Address address = task_.read(in.c);
        const auto index = static_cast<std::size_t>(functionOf(address));
        if (isNearNull(address)) return outcome_.fail(Cause::NullPointer, address);
        if (index >= program_.functions.size() || program_.functions[index].inputs != in.inputs)
            return outcome_.fail(Cause::BadCall, address);
        const Program::Function& callee = program_.functions[index];
        const std::size_t base = task_.words.size();
        const std::size_t top = base + static_cast<std::size_t>(callee.words);
        if (task_.frames.size() == limits::kCallDepth || top > limits::kStackWords)
            return outcome_.cut(Limit::CallDepth);
        fuel_ -= callee.words * 8 / kBytesPerFuel;
        task_.words.resize(top);
        for (int input = 0; input < in.inputs; ++input)
            task_.words[base + static_cast<std::size_t>(input)] = reg(in.a + input);
        for (int output = 0; output < in.outputs; ++output) reg(in.to + output) = 0;
        task_.frames.push_back({callee.entry, static_cast<int>(base)});
        return true;
    }

    bool leave(const Instruction& in, const Program::Function& function) {
        if (task_.frames.size() == 1 && !task_.held.empty() && strict_)
            return outcome_.fail(Cause::EndsWithLock, task_.held[0].address);
        if (task_.frames.size() == 1 && task_.sections > 0) return outcome_.fail(Cause::EndsInSection);
        for (std::size_t index = 0; function.makesObjects && index < function.locals.size(); ++index) {
            const Program::Local& local = function.locals[index];
            if (local.home == Program::Local::Home::InObject) memory_.retire(reg(local.place));
        }
        outcome_.managed = outcome_.managed || function.makesObjects;
        const int base = task_.frames.back().base;
        if (task_.frames.size() == 1 && !strict_ && in.inputs > 0)
            task_.results.assign(&reg(in.a), &reg(in.a) + in.inputs);
        task_.frames.pop_back();
        if (task_.frames.empty()) {
            task_.status = Task::Status::Finished;
            task_.masked = false;
        } else {
            const Instruction& call = program_.instruction(task_.frames.back().pc++);
            for (int index = 0; index < std::min(in.inputs, call.outputs); ++index)
                reg(call.to + index) = task_.words.begin()[base + in.a + index];
        }
        task_.words.resize(static_cast<std::size_t>(base));
        return true;
    }

    static constexpr std::int64_t kFirstLook = 1024;
    static constexpr int kBytesPerFuel = 64;

    const Program& program_;
    Memory& memory_;
    Task& task_;
    Outcome& outcome_;
    std::int64_t& fuel_;
    bool strict_; // a litmus test may do as it likes with a lock, as in herd7
    Task snapshot_;
    std::int64_t nextLook_ = 0;
    std::int64_t interval_ = kFirstLook;
};

} // namespace lockstep::race
