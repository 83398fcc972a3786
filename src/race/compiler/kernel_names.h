#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "race/program/instruction.h"
#include "race/program/types.h"

namespace lockstep::race {

// A name that a scenario can use without declaring it. A scenario's own declaration hides it, so that a
// later release can add names. The compiler, the editor's tooltips and the manual all read this table.
struct KernelName {
    enum class Form : std::uint8_t {
        Step,           // one instruction: `action`, on the arguments and then `operands`
        StoreThenFence, // these four are several steps
        Synchronize,
        DecAndLock,
        TryExchange,
        Nothing, // a call that does nothing here
        Syntax,  // the parser knows it by name
        Qualifier,
        Constant, // operands[0], of type `scalar`
        Type,     // `special`, or else `scalar`
        Define,   // declares a variable of type `special`
        Initial,  // a value of type `special`
        Block,
    };

    std::string name; // "struct semaphore" for a tag
    std::string_view family;
    std::string parameters; // as the manual shows them; the parser checks arguments by these words
    std::string help;
    Form form = Form::Step;
    Action action;
    std::vector<std::int64_t> operands;
    Special special = Special::None;
    Scalar scalar = Scalar::I32;
    bool variant = false; // another spelling of a listed name, which the manual leaves out

    // "atomic_add(i, atomic_t *v)"
    [[nodiscard]] std::string synopsis() const;
};

const std::vector<KernelName>& kernelNames();
const KernelName* findKernelName(std::string_view name);

} // namespace lockstep::race
