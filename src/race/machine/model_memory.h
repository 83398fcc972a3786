#pragma once

#include <optional>

#include "race/machine/state.h"

namespace lockstep::race {

// A State as one task sees it: the Memory of steps.h under sc and tso.
class ModelMemory {
public:
    struct Viewer {
        int number; // of the task
        int cpu = 0;
        bool inInterrupt = false;
        std::vector<Buffered>* buffer = nullptr; // without one, stores go straight to memory
    };

    ModelMemory(const Program& program, State& state, Task& task, Viewer viewer, Outcome& outcome)
        : program_(program),
          state_(state),
          shared_(state.shared),
          task_(task),
          viewer_(viewer),
          outcome_(outcome) {}

    [[nodiscard]] int cpu() const { return viewer_.cpu; }
    [[nodiscard]] bool inInterrupt() const { return viewer_.inInterrupt; }
    [[nodiscard]] bool drained() const { return viewer_.buffer == nullptr || viewer_.buffer->empty(); }

    static void barrier() {}

    bool reach(Address address, int size);
    std::int64_t load(Address address, Scalar scalar);
    bool store(Address address, Scalar scalar, std::int64_t value);

    template <class Change>
    std::int64_t update(Address address, Scalar scalar, Change change) {
        std::byte* bytes = locate(address);
        const std::int64_t old = readScalar(bytes, scalar);
        if (const auto now = change(old)) writeScalar(bytes, scalar, *now);
        return old;
    }

    void enterSection() { task_.since = static_cast<int>(shared_.queue.size()); }
    bool leaveSection();
    bool startGrace();
    bool awaitGrace();
    bool defer(Address head, Address function);
    bool free(Address address);

    Address allocate(std::uint64_t size, int pc, bool isLocal, std::int64_t& fuel); // 0 at a limit
    void initialise(Address address, Scalar scalar, std::int64_t value) {
        writeScalar(locate(address), scalar, value);
    }
    void clear(Address object);
    void retire(Address object);

    // Not the interpreter's: the oldest store leaves the buffer; an entry leaves RCU's queue if it is ready.
    bool drain();
    bool dequeue(int entry);

private:
    std::byte* locate(Address address);
    bool enqueue(const Buffered& entry);
    [[nodiscard]] bool isReferenced(int id) const;

    const Program& program_;
    State& state_;
    Shared& shared_;
    Task& task_;
    Viewer viewer_;
    Outcome& outcome_;
};

// The number of the first object that a task makes, and the task that made an object.
int firstIdOf(int task);
int makerOf(const Object& object);

} // namespace lockstep::race
