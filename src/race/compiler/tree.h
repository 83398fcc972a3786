#pragma once

#include <deque>
#include <optional>
#include <variant>
#include <vector>

#include "race/program/instruction.h"
#include "race/program/source.h"
#include "race/program/types.h"

// What the parser gives the generator: typed expressions, in statements that are only labels and jumps.
namespace lockstep::race {

struct Expression;
using Node = const Expression*;

// A local or a parameter. One that the parser made for itself has no name.
struct Variable {
    std::string_view name;
    const Type* type;
    Position at;
    int addressUses = 0; // any makes it shared
};

namespace node {

// Places, which are read unless they are assigned or their address is taken.
struct Local {
    Variable* variable;
};
struct Pointee {
    Node pointer;
};
struct Member {
    Node base;
    int offset;
};
struct Element {
    Node base;
    Node index;
};
// Gives the variable its first value, which is 0 wherever no part says otherwise.
struct Fill {
    struct Part {
        int offset;
        Node value;
    };
    Variable* variable;
    std::vector<Part> parts;
};

// Values.
struct Number {};
struct AddressOf {
    Node place;
};
struct Convert {
    Node value;
};
struct Binary {
    Operator op;
    Node left;
    Node right;
};
struct Offset {
    Node pointer;
    Node count;
    std::int64_t scale;
};
struct Choice {
    Node test;
    Node yes;
    Node no;
};
struct Sequence {
    Node first;
    Node then;
};
struct Assign {
    Node place;
    Node value;
};
// Like Assign, but it reads the place first, and `value` begins with Previous.
struct Modify {
    Node place;
    Node value;
    bool givesOld;
};
struct Previous {};
struct Call {
    Node function;
    std::vector<Node> arguments;
};
// One instruction that a kernel name stands for. It acts on `place`, or else on the value `a`.
struct Primitive {
    Action action;
    std::string_view callee;
    Node place = nullptr;
    Node a = nullptr;
    Node b = nullptr;
    Node c = nullptr;
    std::string_view bit;
    mutable const Type* allocated = nullptr; // learnt from what the result is assigned to
};

} // namespace node

struct Expression {
    std::variant<node::Local, node::Pointee, node::Member, node::Element, node::Fill, node::Number,
                 node::AddressOf, node::Convert, node::Binary, node::Offset, node::Choice, node::Sequence,
                 node::Assign, node::Modify, node::Previous, node::Call, node::Primitive>
        form;
    const Type* type;
    Position at;
    int depth = 0;
    std::optional<std::int64_t> constant; // a value that is known already
    std::optional<std::int64_t> address;  // a place that is
    std::string_view name;                // of a variable, a member or a named constant

    template <class Form>
    [[nodiscard]] const Form* as() const {
        return std::get_if<Form>(&form);
    }
    [[nodiscard]] bool isPlace() const {
        return as<node::Local>() != nullptr || as<node::Pointee>() != nullptr ||
               as<node::Member>() != nullptr || as<node::Element>() != nullptr || as<node::Fill>() != nullptr;
    }
};

namespace statement {

struct Evaluate {
    Node expression;
};
struct Label {
    int label;
};
struct Jump {
    int label;
    Position at;
    Node test = nullptr;
    bool when = true;
};
struct Return {
    Node value;
    Position at;
};
struct InScope {
    const Variable* variable;
    bool is;
};

} // namespace statement

using Statement = std::variant<statement::Evaluate, statement::Label, statement::Jump, statement::Return,
                               statement::InScope>;

struct Routine {
    std::string_view name;
    const Type* type = nullptr;
    Position at;
    Position end;
    std::deque<Variable> variables; // the parameters first
    std::vector<Statement> body;
    std::vector<Node> results; // what a litmus test's thread leaves behind, however it ends
    int labels = 0;
    bool defined = false;
    std::optional<Position> firstUse;
};

struct Tree {
    std::deque<Expression> expressions;
    std::deque<Routine> routines; // a routine's index is its function's
};

} // namespace lockstep::race
