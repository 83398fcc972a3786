#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace lockstep::threads {

// The cgroups, as a binary tree in breadth-first order. Tasks live in the leaves.
namespace cgroup {

inline constexpr std::array<std::string_view, 7> kNames{"root", "system", "user", "web",
                                                        "db",   "build",  "shell"};
inline constexpr std::size_t kCount = kNames.size();
inline constexpr std::size_t kRoot = 0;
inline constexpr std::size_t kFirstLeaf = kCount / 2;

constexpr std::size_t parentOf(std::size_t index) {
    return (index - 1) / 2;
}

using Counts = std::array<std::int64_t, kCount>;

} // namespace cgroup

// One CPU's updates since it was last flushed. The threads and the scene both use it.
struct CpuStats {
    cgroup::Counts delta{};
    std::array<bool, cgroup::kCount> marked{}; // the CPU's "updated" tree
    std::int64_t version = 0;                  // updates and folds so far, which puts a capture in order

    // cgroup_rstat_updated(). Whatever lies above a marked cgroup is marked already.
    void update(std::size_t index) {
        ++version;
        ++delta[index];
        while (!std::exchange(marked[index], true) && index != cgroup::kRoot) index = cgroup::parentOf(index);
    }

    // Children before parents, so that one pass carries each update up to the root.
    // Returns what is to be added to each cgroup's total.
    cgroup::Counts fold() {
        ++version;
        cgroup::Counts added{};
        for (std::size_t index = cgroup::kCount; index-- > 0;) {
            if (!std::exchange(marked[index], false)) continue;
            added[index] = std::exchange(delta[index], 0);
            if (index != cgroup::kRoot) delta[cgroup::parentOf(index)] += added[index];
        }
        return added;
    }
};

} // namespace lockstep::threads
