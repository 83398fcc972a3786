#pragma once

#include <cstdint>
#include <vector>

#include "race/machine/bytes.h"
#include "race/machine/outcome.h"
#include "race/machine/state.h"

// The memory of the modelled machine, under sequential consistency (sc) and total store order (tso).
//
// Under sc a store goes straight to memory. tso is the abstract machine of x86-TSO (Owens, Sarkar and
// Sewell): each CPU has a first-in, first-out store buffer. A store joins the buffer, and reaches memory
// later, in a step of its own. A load sees its own CPU's buffered stores first, which is called store
// forwarding. An atomic operation or a full barrier waits until the buffer is empty.
//
// model_objects.cpp has the calls that make and free objects.
namespace lockstep::race {

// A State as one task sees it. steps.h describes the calls.
class ModelMemory {
public:
    // The task's place in the machine.
    struct Context {
        int task;
        int cpu = 0;
        bool inInterrupt = false;
        std::vector<BufferEntry>* buffer = nullptr; // without one, stores go straight to memory
    };

    ModelMemory(const Program& program, State& state, Task& task, Context context, Outcome& outcome)
        : program_(program),
          state_(state),
          shared_(state.shared),
          task_(task),
          context_(context),
          outcome_(outcome) {}

    [[nodiscard]] int cpu() const { return context_.cpu; }
    [[nodiscard]] bool inInterrupt() const { return context_.inInterrupt; }
    [[nodiscard]] bool drained() const { return context_.buffer == nullptr || context_.buffer->empty(); }

    static void barrier() {}

    bool checkAccess(Address address, int size);
    std::int64_t load(Address address, Scalar scalar);
    bool store(Address address, Scalar scalar, std::int64_t value);

    template <class Function>
    std::int64_t update(Address address, Scalar scalar, Function change) {
        std::byte* bytes = locate(address);
        const std::int64_t old = readScalar(bytes, scalar);
        if (const auto now = change(old)) writeScalar(bytes, scalar, *now);
        return old;
    }

    void enterSection() { task_.sectionStart = static_cast<int>(shared_.queue.size()); }
    bool leaveSection();
    void startGrace();
    bool awaitGrace();
    bool queueCallback(Address head, Address function);

    Address allocate(std::uint64_t size, int pc, bool isLocal, std::int64_t& fuel); // 0 at a limit
    void initialise(Address address, Scalar scalar, std::int64_t value) {
        writeScalar(locate(address), scalar, value);
    }
    void clear(Address object);
    void retire(Address object);
    bool free(Address address);

    // The Machine calls these two, for the steps that run no code.
    void drainOldest();      // moves one entry of the store buffer to memory
    bool dequeue(int entry); // takes an entry off RCU's queue, or blocks until its grace period is over

private:
    std::byte* locate(Address address);
    std::int64_t overwrite(Address address, Scalar scalar, std::int64_t value);
    bool addToBuffer(const BufferEntry& entry);
    Address reuseLocal(std::uint64_t size, int pc, std::int64_t& fuel);
    std::span<Object> ownObjects();

    const Program& program_;
    State& state_;
    Shared& shared_;
    Task& task_;
    Context context_;
    Outcome& outcome_;
};

} // namespace lockstep::race
