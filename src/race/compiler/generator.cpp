#include "race/compiler/generator.h"

#include <unordered_map>

#include "race/program/bounds.h"

namespace lockstep::race {
namespace {

using Home = Program::Local::Home;

constexpr int kToTheEnd = -1;

// InRegister: `base` holds it. Otherwise it is `offset` bytes past the value of `base`, which may be none.
struct Place {
    Home home;
    Register base = kNoRegister;
    std::int64_t offset = 0;
};

Register after(Register first, std::size_t count) {
    return static_cast<Register>(first + static_cast<int>(count));
}

// A value takes one register for each scalar in it. Temporaries are a stack above the locals.
class Generator {
public:
    Generator(const Routine& routine, Program& program)
        : routine_(routine), program_(program), labels_(static_cast<std::size_t>(routine.labels)) {}

    void run() {
        function_ = {.name = std::string(routine_.name),
                     .at = routine_.at,
                     .lastLine = routine_.end.line,
                     .entry = here()};
        if (routine_.defined) {
            placeVariables();
            for (const Statement& next : routine_.body)
                std::visit([this](const auto& form) { emitStatement(form); }, next);
        }
        emitStatement(statement::Return{nullptr, routine_.end});
        for (const auto& [jump, label] : jumps_) code(jump).n = labels_[static_cast<std::size_t>(label)];
        function_.end = here();
        for (Program::Local& local : function_.locals) {
            if (local.to == kToTheEnd) local.to = function_.end;
        }
        function_.words = function_.registers + (frameBytes_ + 7) / 8;
        program_.functions.push_back(std::move(function_));
    }

private:
    [[nodiscard]] int here() const { return static_cast<int>(program_.code.size()); }
    Instruction& code(int pc) { return program_.code[static_cast<std::size_t>(pc)]; }

    int emit(const Instruction& instruction, Program::Origin origin) {
        if (program_.code.size() == limits::kInstructions)
            throw Mistake{origin.at, "The scenario is too long: the limit is " +
                                         std::to_string(limits::kInstructions) + " instructions."};
        origin.function = static_cast<int>(program_.functions.size());
        program_.code.push_back(instruction);
        program_.origins.push_back(origin);
        return here() - 1;
    }

    Register reserve(int count, Position at) {
        const int first = top_;
        top_ += count;
        if (top_ > limits::kRegisters)
            throw Mistake{at, "This function has more than " + std::to_string(limits::kRegisters) +
                                  " locals and temporaries. Split it up."};
        function_.registers = std::max(function_.registers, top_);
        return static_cast<Register>(first);
    }

    void placeVariables() {
        const std::vector<const Type*>& parameters = routine_.type->parameters;
        for (const Type* type : parameters) reserve(type->scalars, routine_.at);
        function_.inputs = top_;
        Register input = 0;
        for (const Variable& variable : routine_.variables) {
            const bool isParameter = function_.locals.size() < parameters.size();
            indices_[&variable] = function_.locals.size();
            function_.locals.push_back(homeFor(variable, isParameter ? input : kNoRegister));
            if (!isParameter) continue;
            write(placeOf(&variable), *variable.type, input, Op::Initialise, {variable.at});
            function_.locals.back().from = function_.entry;
            input = after(input, static_cast<std::size_t>(variable.type->scalars));
        }
    }

    Program::Local homeFor(const Variable& variable, Register input) {
        const Type* type = variable.type;
        Program::Local local{.name = variable.name, .type = type, .home = Home::InRegister, .place = input};
        if (variable.addressUses > 0) {
            const Register address = reserve(1, variable.at);
            emit({.action = {Op::NewLocal}, .to = address, .n = type->size},
                 {.at = variable.at, .type = type, .label = variable.name});
            function_.makesObjects = true;
            local.home = Home::InObject;
            local.place = address;
        } else if (type->isAggregate()) {
            local.home = Home::InFrame;
            local.place = frameBytes_;
            frameBytes_ += (type->size + 7) / 8 * 8;
            if (frameBytes_ > limits::kLocalBytes)
                throw Mistake{variable.at, "This function's arrays and structs take more than " +
                                               std::to_string(limits::kLocalBytes / 1024) + " KiB."};
        } else if (input == kNoRegister) {
            local.place = reserve(1, variable.at);
        }
        return local;
    }

    void emitStatement(const statement::Evaluate& form) {
        const int top = top_;
        if (form.expression->isPlace()) {
            placeOf(form.expression); // a declaration, which nobody reads
        } else {
            valueOf(form.expression);
        }
        top_ = top;
    }

    void emitStatement(const statement::Label& form) {
        labels_[static_cast<std::size_t>(form.label)] = here();
    }

    void emitStatement(const statement::Jump& form) {
        if (form.test == nullptr || form.test->constant) {
            if (form.test == nullptr || (form.test->constant != 0) == form.when)
                jumps_.emplace_back(emit({.action = {Op::Jump}}, {form.at}), form.label);
            return;
        }
        const int top = top_;
        jumps_.emplace_back(
            emit({.action = {form.when ? Op::JumpIf : Op::JumpUnless}, .a = valueOf(form.test)}, {form.at}),
            form.label);
        top_ = top;
    }

    void emitStatement(const statement::Return& form) {
        const int top = top_;
        valueOf(form.value);
        for (Node result : routine_.results) valueOf(result);
        emit({.action = {Op::Return},
              .a = top_ == top ? kNoRegister : static_cast<Register>(top),
              .inputs = static_cast<std::int16_t>(top_ - top)},
             {form.at});
        top_ = top;
    }

    void emitStatement(const statement::InScope& form) {
        Program::Local& local = function_.locals[indices_.at(form.variable)];
        if (form.is) local.from = here();
        local.to = form.is ? kToTheEnd : here() + 1;
    }

    Place placeOf(const Variable* variable) {
        const Program::Local& local = function_.locals[indices_.at(variable)];
        if (local.home == Home::InFrame) return {local.home, kNoRegister, local.place};
        return {local.home, static_cast<Register>(local.place)};
    }

    // C allows the address of the element just past the end.
    Place placeOf(Node place, bool forAddress = false) {
        if (place->address) return {Home::InObject, kNoRegister, *place->address};
        if (const auto* local = place->as<node::Local>()) return placeOf(local->variable);
        if (const auto* pointee = place->as<node::Pointee>())
            return {Home::InObject, valueOf(pointee->pointer)};
        if (const auto* fill = place->as<node::Fill>()) return filled(*fill, place->at);
        if (const auto* member = place->as<node::Member>()) {
            Place inner = placeOf(member->base);
            inner.offset += member->offset;
            return inner;
        }
        const auto& element = std::get<node::Element>(place->form);
        Place inner = placeOf(element.base);
        if (inner.home == Home::InObject && inner.base == kNoRegister)
            inner = {inner.home, addressOf(inner, place->at)};
        const Register index = valueOf(element.index);
        emit({.action = {Op::CheckIndex}, .a = index, .n = element.base->type->count + (forAddress ? 1 : 0)},
             {.at = place->at, .type = element.base->type, .label = element.base->name});
        emit({.action = {Op::Offset}, .to = index, .a = inner.base, .b = index, .n = place->type->size},
             {place->at});
        return {inner.home, index, inner.offset};
    }

    Register addressOf(const Place& place, Position at) {
        const Register to = constant(place.offset, reserve(1, at), at);
        if (place.base != kNoRegister)
            emit({.action = {Op::Offset}, .to = to, .a = place.base, .b = to, .n = 1}, {at});
        return to;
    }

    Place filled(const node::Fill& fill, Position at) {
        const Place place = placeOf(fill.variable);
        const Type& type = *fill.variable->type;
        const int top = top_;
        if (place.home != Home::InRegister) {
            emit({.action = {place.home == Home::InFrame ? Op::ClearLocal : Op::Clear},
                  .a = place.base,
                  .b = constant(type.size, reserve(1, at), at),
                  .n = place.offset},
                 {at});
        } else {
            constant(0, place.base, at);
        }
        for (const auto& [offset, value] : fill.parts) {
            top_ = top;
            write({place.home, place.base, place.offset + offset}, *value->type, valueOf(value),
                  Op::Initialise, {value->at});
        }
        top_ = top;
        return place;
    }

    Register constant(std::int64_t value, Register to, Position at) {
        emit({.action = {Op::Constant}, .to = to, .n = value}, {at});
        return to;
    }

    void move(Register to, Register from, Position at, Scalar scalar = Scalar::I64) {
        if (to != from || scalar != Scalar::I64)
            emit({.action = {Op::Move}, .scalar = scalar, .to = to, .a = from}, {at});
    }

    // A kernel name marks an access, and gives its origin a callee.
    void read(const Place& place, const Type& type, Register to, Program::Origin origin) {
        if (place.home == Home::InRegister) return move(to, place.base, origin.at);
        const Action action{.op = place.home == Home::InFrame ? Op::LoadLocal : Op::Load,
                            .ordering = origin.callee.empty() ? Ordering::Plain : Ordering::Relaxed,
                            .plain = origin.callee.empty()};
        for (const Leaf& leaf : leavesOf(type)) {
            origin.type = leaf.type;
            emit({.action = action,
                  .scalar = leaf.type->scalar,
                  .to = to++,
                  .a = place.base,
                  .n = place.offset + leaf.offset},
                 origin);
        }
    }

    void write(const Place& place, const Type& type, Register from, Op toMemory, Program::Origin origin) {
        if (place.home == Home::InRegister) return move(place.base, from, origin.at);
        const Action action{.op = place.home == Home::InFrame ? Op::StoreLocal : toMemory,
                            .ordering = origin.callee.empty() ? Ordering::Plain : Ordering::Relaxed,
                            .plain = origin.callee.empty()};
        for (const Leaf& leaf : leavesOf(type)) {
            origin.type = leaf.type;
            emit({.action = action,
                  .scalar = leaf.type->scalar,
                  .a = place.base,
                  .b = from++,
                  .n = place.offset + leaf.offset},
                 origin);
        }
    }

    Register valueOf(Node value) {
        if (value == nullptr) return kNoRegister;
        const Register to = reserve(value->type->scalars, value->at);
        into(to, value);
        return to;
    }

    void into(Register to, Node value) {
        const int top = top_;
        if (value->constant) {
            constant(*value->constant, to, value->at);
        } else {
            std::visit([&](const auto& form) { emitValue(form, *value, to); }, value->form);
        }
        top_ = top;
    }

    // Every form that has no function of its own is a place.
    template <class Form>
    void emitValue(const Form& /*form*/, const Expression& whole, Register to) {
        read(placeOf(&whole), *whole.type, to, {whole.at});
    }

    void emitValue(const node::AddressOf& form, const Expression& whole, Register to) {
        move(to, addressOf(placeOf(form.place, true), whole.at), whole.at);
    }

    void emitValue(const node::Convert& form, const Expression& whole, Register to) {
        if (whole.type->is(Type::Kind::Void)) {
            if (!form.value->constant) valueOf(form.value);
            return;
        }
        into(to, form.value);
        if (whole.type->scalar != form.value->type->scalar) move(to, to, whole.at, whole.type->scalar);
    }

    void emitValue(const node::Binary& form, const Expression& whole, Register to) {
        into(to, form.left);
        emit({.action = {Op::Binary},
              .scalar = form.left->type->scalar,
              .binary = form.op,
              .to = to,
              .a = to,
              .b = valueOf(form.right)},
             {whole.at});
    }

    void emitValue(const node::Offset& form, const Expression& whole, Register to) {
        into(to, form.pointer);
        Instruction sum{.action = {Op::Offset}, .to = to, .a = to, .b = valueOf(form.count), .n = form.scale};
        if (!form.pointer->type->is(Type::Kind::Pointer)) std::swap(sum.a, sum.b);
        emit(sum, {whole.at});
    }

    void emitValue(const node::Choice& form, const Expression& whole, Register to) {
        const int top = top_;
        const int toNo = emit({.action = {Op::JumpUnless}, .a = valueOf(form.test)}, {whole.at});
        top_ = top;
        into(to, form.yes);
        const int toEnd = emit({.action = {Op::Jump}}, {whole.at});
        code(toNo).n = here();
        into(to, form.no);
        code(toEnd).n = here();
    }

    void emitValue(const node::Sequence& form, const Expression& /*whole*/, Register to) {
        into(to, form.first);
        into(to, form.then);
    }

    void emitValue(const node::Assign& form, const Expression& whole, Register to) {
        const Place place = placeOf(form.place);
        into(to, form.value);
        write(place, *whole.type, to, Op::Store, {whole.at});
    }

    void emitValue(const node::Modify& form, const Expression& whole, Register to) {
        const Place place = placeOf(form.place);
        read(place, *whole.type, to, {form.place->at});
        previous_ = to;
        const Register result = valueOf(form.value);
        write(place, *whole.type, result, Op::Store, {whole.at});
        if (!form.givesOld) move(to, result, whole.at);
    }

    void emitValue(const node::Previous& /*form*/, const Expression& whole, Register to) {
        move(to, previous_, whole.at);
    }

    void emitValue(const node::Call& form, const Expression& whole, Register to) {
        const Register function = valueOf(form.function);
        const int first = top_;
        for (Node argument : form.arguments) valueOf(argument);
        emit({.action = {Op::Call},
              .to = to,
              .a = static_cast<Register>(first),
              .c = function,
              .inputs = static_cast<std::int16_t>(top_ - first),
              .outputs = static_cast<std::int16_t>(whole.type->scalars),
              .n = form.function->constant.value_or(0)},
             {whole.at});
    }

    void emitValue(const node::Primitive& form, const Expression& whole, Register to) {
        Program::Origin origin{
            .at = whole.at, .type = form.allocated, .callee = form.callee, .label = form.bit};
        Instruction step{.action = form.action, .to = whole.type->is(Type::Kind::Void) ? kNoRegister : to};
        if (form.place == nullptr) {
            step.a = valueOf(form.a);
        } else {
            const Place place = placeOf(form.place);
            const Type& type = *form.place->type;
            // READ_ONCE and WRITE_ONCE can name a private local.
            if (place.home != Home::InObject && form.action.op == Op::Load)
                return read(place, type, to, origin);
            if (place.home != Home::InObject) return write(place, type, valueOf(form.b), Op::Store, origin);
            origin.type = &type;
            step.scalar = type.scalar;
            step.a = place.base;
            step.n = place.offset;
        }
        step.b = valueOf(form.b);
        step.c = valueOf(form.c);
        emit(step, origin);
    }

    const Routine& routine_;
    Program& program_;
    Program::Function function_;
    std::unordered_map<const Variable*, std::size_t> indices_;
    std::vector<int> labels_;
    std::vector<std::pair<int, int>> jumps_; // an instruction and its label
    int top_ = 0;
    int frameBytes_ = 0;
    Register previous_ = kNoRegister;
};

} // namespace

void generate(const Tree& tree, Program& program) {
    for (const Routine& routine : tree.routines) Generator(routine, program).run();
}

} // namespace lockstep::race
