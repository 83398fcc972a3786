#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "race/machine/state.h"

namespace lockstep::race {

inline constexpr std::size_t kLineBytes = 128; // x86 fetches lines in pairs, and Apple's are this long

// Where a program's variables lie in an Arena. Globals get a cache line each while there are few of them.
struct ArenaLayout {
    ArenaLayout(const Program& program, const State& start);

    std::vector<std::size_t> globals;
    std::size_t heapStart = 0;
    std::size_t heapBytes = 0; // none if the program makes no objects
};

// All that the threads share in one round: real memory, a table of its objects, and RCU.
class Arena {
public:
    struct Slot {
        std::atomic<int> size{-1}; // written last, and -1 until then
        std::atomic<int> start{0};
        std::atomic<bool> isLocal{false};
        std::atomic<bool> dead{false};
        int pc = 0;
    };

    // Each task's count of the read sections that it has entered and left, so odd inside one.
    using Sections = std::vector<std::uint32_t>;

    struct Callback {
        Deferred entry;
        Sections awaited;
    };

    struct alignas(kLineBytes) PerTask {
        std::atomic<std::uint32_t> section{0};
        int objects = 0;
        std::vector<std::int64_t> results;
    };

    Arena(const Program& program, const ArenaLayout& layout);

    // These two run between rounds. `end` must begin as a copy of some state of this program.
    void reset(const State& start);
    void copyTo(State& end) const;

    [[nodiscard]] std::byte* global(std::size_t index) const { return bytes_ + layout_.globals[index]; }
    [[nodiscard]] std::byte* bytesOf(const Slot& object) const {
        return bytes_ + layout_.heapStart + object.start.load(std::memory_order_relaxed);
    }
    [[nodiscard]] Slot* find(int id);
    // -1 at a limit.
    int add(int task, std::uint64_t size, int pc, bool isLocal);

    PerTask& task(int number) { return tasks_[static_cast<std::size_t>(number)]; }
    [[nodiscard]] Sections sections() const;
    [[nodiscard]] bool haveClosed(const Sections& awaited) const;

    std::mutex queueLock;
    std::deque<Callback> queue;

    // Counts the threads that have left the round, and more: see Standstill.
    alignas(kLineBytes) std::atomic<std::uint32_t> progress{0};
    // 0, or else what ended the round early; the first to say so wins.
    std::atomic<std::uint8_t> ending{0};
    // A bit for each kind of fault that was met after its step had taken effect. A model stops at that step,
    // but real threads can see it and fault sooner, so these count before `ending`.
    std::atomic<std::uint32_t> lateFaults{0};

private:
    alignas(kLineBytes) const Program& program_;
    const ArenaLayout& layout_;
    std::vector<std::byte> storage_;
    std::byte* bytes_;
    std::vector<PerTask> tasks_;
    std::vector<Slot> slots_;
    std::atomic<std::size_t> heapUsed_{0};
};

} // namespace lockstep::race
