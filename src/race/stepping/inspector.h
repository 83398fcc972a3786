#pragma once

#include "race/machine/machine.h"

namespace lockstep::race {

// A state in the scenario's own words. It keeps a reference to the state.
class Inspector {
public:
    // An integer, a pointer, or one of the kernel's structs.
    struct Field {
        std::string path; // within its object: "count", "slots[2]"
        const Type* type;
        Address address;
        std::int64_t value;
    };

    struct Variable {
        std::string name;
        std::string value;
        Address pointer = 0;
    };

    // `births` numbers the objects of one type: cred, cred#2.
    Inspector(const Machine& machine, const State& state, std::vector<int> births);

    [[nodiscard]] std::string objectName(int id) const;
    // "cred.count". Of the things that begin at one address it names the one of that type, or the innermost.
    [[nodiscard]] std::string nameOf(Address address, const Type* type = nullptr) const;
    // `word` is the place's name, by which its bits may have names.
    [[nodiscard]] std::string valueOf(std::int64_t value, const Type& type, std::string_view word = {}) const;
    [[nodiscard]] std::string lineOf(int pc) const; // "line 12", "common.h line 12"

    // At most `most` of them.
    [[nodiscard]] std::vector<Field> fieldsOf(int id, std::size_t most) const;
    [[nodiscard]] std::vector<Variable> localsOf(const Task& task, const Frame& frame) const;

    // Tasks' numbers.
    [[nodiscard]] std::vector<int> holdersOf(Address lock) const;
    [[nodiscard]] std::vector<int> readersBefore(
        int entry) const; // those that this entry of RCU's queue awaits
    [[nodiscard]] std::string namesOf(const std::vector<int>& tasks) const;

private:
    struct Shape {
        const Type* type = nullptr; // of an element
        int count = 0;
        int start = 0;
    };

    [[nodiscard]] Shape shapeOf(int id) const;
    [[nodiscard]] std::string stemOf(const Object& object) const;
    [[nodiscard]] std::string pointerTo(Address address, const Type* target) const;
    [[nodiscard]] std::string contentsOf(const std::byte* bytes, const Type& type,
                                         std::string_view word) const;

    const Machine& machine_;
    const Program& program_;
    const State& state_;
    std::vector<int> births_;
};

// "a", "a and b", "a, b and c"
std::string joined(const std::vector<std::string>& parts);

} // namespace lockstep::race
