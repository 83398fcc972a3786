#pragma once

#include <span>
#include <utility>

#include "race/machine/bytes.h"
#include "race/machine/task.h"
#include "race/program/program.h"

namespace lockstep::race {

// Memory that came from kmalloc(), or a local whose address is taken. Its number depends only on who made it
// and on how many that task had made before, so the order of unrelated steps leaves no trace.
struct Object {
    int id;
    int pc; // where it was made
    int start;
    int size;
    bool isLocal;
    bool dead = false; // freed, or its function has returned

    bool operator==(const Object&) const = default;
};

inline constexpr int kRcuHeadBytes = 16;

// An entry of RCU's queue. It is ready once every read section that is older than it has closed.
struct Deferred {
    Address head = 0;     // none for a synchronize_rcu()
    Address function = 0; // none for kfree_rcu()
    int pc = 0;

    bool operator==(const Deferred&) const = default;
};

// A store on its way to memory, or the marker that ends a read section.
struct Buffered {
    Address address;    // none for a marker
    std::int64_t value; // a marker's is its section's `since`
    Scalar scalar;
    int pc;

    bool operator==(const Buffered&) const = default;
};

struct Cpu {
    std::vector<Task> tasks; // the thread, then its interrupts
    std::vector<Buffered> buffer;

    // The first entry of RCU's queue that this CPU holds up.
    [[nodiscard]] int horizon() const;
    // Renumbers after that entry has left the queue.
    void forget(int entry);

    bool operator==(const Cpu&) const = default;
};

struct Shared {
    std::vector<std::byte> bytes; // the globals, then the objects
    std::vector<Object> objects;  // by number
    std::vector<Deferred> queue;
    Task callback;

    [[nodiscard]] const Object* find(int id) const;
    [[nodiscard]] Object* find(int id) { return const_cast<Object*>(std::as_const(*this).find(id)); }
    [[nodiscard]] std::span<const std::byte> bytesOf(const Object& object) const {
        return std::span(bytes).subspan(static_cast<std::size_t>(object.start),
                                        static_cast<std::size_t>(object.size));
    }

    bool operator==(const Shared&) const = default;
};

struct State {
    Shared shared;
    std::vector<Cpu> cpus;

    [[nodiscard]] int horizon() const;
    void removeFromQueue(int entry);

    bool operator==(const State&) const = default;
};

int horizonOf(const Task& task);

// Calls visit(index) for each word of the task whose value can still matter.
template <class Visit>
void forLiveWords(const Program& program, const Task& task, Visit visit) {
    for (const Frame& frame : task.frames) {
        const Program::Function& function = program.functionAt(frame.pc);
        const auto base = static_cast<std::size_t>(frame.base);
        std::size_t first = base;
        for (std::uint64_t bits : function.liveAt(&frame == &task.frames.back() ? frame.pc : frame.pc + 1)) {
            for (; bits != 0; bits &= bits - 1)
                visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
            first += 64;
        }
        for (int word = function.registers; word < function.words; ++word)
            visit(base + static_cast<std::size_t>(word));
    }
}

// Calls visit(object's number) for each pointer in these bytes.
template <class Visit>
void forPointersIn(std::span<const std::byte> bytes, Visit visit) {
    for (std::size_t at = 0; at + sizeof(Address) <= bytes.size(); at += sizeof(Address)) {
        const Address value = readScalar(&bytes[at], Scalar::I64);
        if (isData(value)) visit(objectOf(value));
    }
}

// Those of the program's Observed, once every thread has finished.
void readFinalValues(const Program& program, const State& state, Values& values);

// The allocated objects that no global leads to.
std::vector<int> leakedObjects(const Program& program, const Shared& shared);

} // namespace lockstep::race
