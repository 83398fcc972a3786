#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "race/program/instruction.h"
#include "race/program/litmus.h"
#include "race/program/source.h"
#include "race/program/types.h"

namespace lockstep::race {

// A #define of a number, which the window offers as a setting.
struct NumericDefine {
    std::string name;
    std::int64_t fallback; // as written
    std::int64_t value;    // after -D
};

// A compiled scenario: code for a register machine (see instruction.h), and what is needed to explain it in
// terms of the source. It is never changed, so threads may share it.
struct Program {
    // Where an instruction came from.
    struct Origin {
        Position at;
        int function = 0;
        const Type* type = nullptr; // of what it accesses or allocates
        std::string_view callee;    // the kernel name that was written
        std::string_view label;     // the name of its bit, or of its local
    };

    struct Local {
        enum class Home : std::uint8_t { InRegister, InFrame, InObject };

        std::string_view name;
        const Type* type;
        Home home;
        int place; // its register, its offset among the frame's bytes, or the register with its address
        int from;  // it is in scope for these instructions
        int to;
    };

    struct Function {
        std::string name;
        Position at;
        int lastLine = 0;
        int entry = 0; // its code is from here up to `end`
        int end = 0;
        int registers = 0;
        int words = 0;             // the registers, and then the frame's bytes
        int inputs = 0;            // the registers that its arguments fill
        bool makesObjects = false; // for locals whose address is taken
        std::vector<Local> locals;
        std::vector<std::uint64_t> live; // for each instruction, a bit for each register

        [[nodiscard]] std::size_t liveWords() const { return static_cast<std::size_t>(registers + 63) / 64; }

        // The registers whose values still matter to a frame that stands at `pc`.
        [[nodiscard]] std::span<const std::uint64_t> liveAt(int pc) const {
            return std::span(live).subspan(static_cast<std::size_t>(pc - entry) * liveWords(), liveWords());
        }
    };

    struct Global {
        std::string name;
        const Type* type;
        int offset; // among the bytes of all globals
        bool perCpu;
    };

    struct Thread {
        std::string name;
        int function;
        bool symmetricWithPrevious = false; // nothing that it does can tell it from the thread before it
    };

    struct Interrupt {
        std::string name;
        int function;
        int thread;
    };

    std::deque<SourceFile> files;      // the scenario, then what it includes, by the path from its folder
    Defines defines;                   // as given; names and labels may point into these too
    std::deque<std::string> madeTexts; // by # and ##; likewise
    std::vector<NumericDefine> settings;
    std::vector<std::string> warnings;
    std::set<std::string_view> hiddenNames; // kernel names that its own file-scope declarations hide

    Types types;
    std::vector<Global> globals; // a global's index is its object's number
    int globalBytes = 0;
    std::map<std::string_view, std::map<std::int64_t, std::string_view>> bitNames; // by the word's name

    std::vector<Instruction> code;
    std::vector<Origin> origins; // beside the code
    std::vector<Function> functions;
    std::vector<Thread> threads;
    std::vector<Interrupt> interrupts;
    int initialisers = -1; // these three are indices of functions, or -1
    int setup = -1;
    int finally = -1;
    bool usesCallbacks = false; // call_rcu or kfree_rcu

    std::optional<Litmus> litmus;
    std::vector<Observed> observed;
    std::vector<int> shown; // those of them that a final state lists, in its order

    [[nodiscard]] const Instruction& instruction(int pc) const { return code[static_cast<std::size_t>(pc)]; }
    [[nodiscard]] const Origin& origin(int pc) const { return origins[static_cast<std::size_t>(pc)]; }
    [[nodiscard]] const Function& function(int index) const {
        return functions[static_cast<std::size_t>(index)];
    }
    [[nodiscard]] const Function& functionAt(int pc) const { return function(origin(pc).function); }
    // Tasks are numbered: the threads, the interrupts, the RCU callback, and then SETUP and FINALLY as one.
    [[nodiscard]] int callbackTask() const { return static_cast<int>(threads.size() + interrupts.size()); }
    [[nodiscard]] int soloTask() const { return callbackTask() + 1; }
    // -1 for those that belong to no thread.
    [[nodiscard]] int cpuOfTask(int task) const {
        if (task >= callbackTask()) return -1;
        const auto index = static_cast<std::size_t>(task);
        return index < threads.size() ? task : interrupts[index - threads.size()].thread;
    }
    [[nodiscard]] const SourceFile& file(int index) const { return files[static_cast<std::size_t>(index)]; }
};

} // namespace lockstep::race
