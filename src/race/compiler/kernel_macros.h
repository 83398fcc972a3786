#pragma once

#include "race/compiler/c_parser.h"

// Where the C parser hands over when it meets a kernel name. All of these throw Mistake.
namespace lockstep::race {

// Reads what follows a name in an expression, such as its arguments. `at` is where the name stood.
Node parseKernelExpression(ParseContext& context, const KernelName& name, Position at);

// Reads DEFINE_SPINLOCK(name) or one of its like, and gives the variable that it declares.
Declarator parseKernelDefinition(ParseContext& context, const KernelName& name);

// The three parts of a for loop.
struct LoopHeader {
    Node start;
    Node test;
    Node step;
};

// Reads for_each_possible_cpu(cpu).
LoopHeader parseEachCpuHeader(ParseContext& context);

// Of a per-CPU variable's copies, the one that the call round it has selected.
Node selectedCopyOf(ParseContext& context, Node copies);

} // namespace lockstep::race
