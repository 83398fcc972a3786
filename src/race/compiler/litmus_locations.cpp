#include "race/compiler/litmus_locations.h"

#include <charconv>

#include "race/program/address.h"

namespace lockstep::race {

std::optional<int> numberAfter(std::string_view prefix, std::string_view text) {
    if (!text.starts_with(prefix)) return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin() + prefix.size(), text.end(), number);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return number;
}

// location = (number | "P" number) ":" name | name | "[" name "]"
Location LitmusLocations::location() {
    if (in.peek(1).is(":")) {
        const Token& owner = in.next();
        const std::optional<int> thread = numberAfter(owner.text.starts_with('P') ? "P" : "", owner.text);
        if (!thread) throw Mistake{owner.at, "A register is written after its thread's number, as in 0:r1."};
        in.expect(":");
        return {thread, in.name("a register's name")};
    }
    const bool bracketed = in.accept("[");
    const Token& name = in.name("a variable, or a register such as 0:r1,");
    if (bracketed) in.expect("]");
    if (in.at("[")) throw Mistake{in.peek().at, "A litmus test has no arrays. Give each element a name."};
    return {std::nullopt, name};
}

// value = "ATOMIC_INIT" "(" value ")" | "NULL" | "false" | "true" | "&"? name | "-"? number
// A name stands for that variable's address.
std::int64_t LitmusLocations::value() {
    const Cursor::NestingGuard nesting(in);
    if (unit.isKernelName(in.peek(), KernelName::Form::Initialiser)) {
        in.next();
        in.expect("(");
        const std::int64_t inner = value();
        in.expect(")");
        return inner;
    }
    if (in.accept("NULL") || in.accept("false")) return 0;
    if (in.accept("true")) return 1;
    if (in.accept("&") || in.atName()) return addressOf(sharedVariable(in.name("a variable")));
    const bool negative = in.accept("-");
    if (in.peek().kind != Token::Kind::Number) in.wanted("a number or a variable's name");
    const std::uint64_t magnitude = integerOf(in.next()).value;
    return static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
}

int LitmusLocations::sharedVariable(const Token& name, bool isLock) {
    if (!isMentioned(name)) globals_.emplace(name.text, unit.addGlobal(name, make.word(), false));
    const int global = globals_.at(name.text);
    if (isLock) {
        // It is shown as a spinlock, but is as wide as every other value of the test.
        Type lock = *types.special(Special::Spinlock);
        lock.members.clear();
        lock.scalar = make.word()->scalar;
        lock.append("locked", make.word());
        unit.program().globals[static_cast<std::size_t>(global)].type = types.add(std::move(lock));
    }
    return global;
}

void LitmusLocations::requireThread(const Location& place) const {
    if (place.thread && *place.thread >= std::ssize(unit.program().threads))
        throw Mistake{place.name.at, "There is no thread P" + std::to_string(*place.thread) + "."};
}

} // namespace lockstep::race
