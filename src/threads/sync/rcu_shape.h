#pragma once

#include <algorithm>
#include <vector>

#include "base/transition.h"

namespace lockstep::threads {

// The shape of the rcu_node tree. Nodes are numbered breadth-first, so the root is 0 and parents come first.
class RcuShape {
public:
    static constexpr int kMaxFanout = 32;

    struct Node {
        int level = 0;
        int parent = kNobody;
        int bitInParent = 0;
        int children = 0; // CPUs, in a leaf
        int firstCpu = 0;
        int cpuCount = 0;
        int cpusPerChild = 1;
        bool leaf = false;
    };

    RcuShape(int cpus, int fanout) : fanout_(fanout) {
        int span = fanout; // CPUs under one node of the level being built
        while (span < cpus) span *= fanout;

        int levelAbove = 0;
        for (int level = 0; span >= fanout; ++level, span /= fanout) {
            firstLeaf_ = size();
            for (int first = 0, index = 0; first < cpus; first += span, ++index) {
                const int covered = std::min(span, cpus - first);
                const int childSpan = span / fanout;
                nodes_.push_back({.level = level,
                                  .parent = level == 0 ? kNobody : levelAbove + index / fanout,
                                  .bitInParent = index % fanout,
                                  .children = (covered + childSpan - 1) / childSpan,
                                  .firstCpu = first,
                                  .cpuCount = covered,
                                  .cpusPerChild = childSpan,
                                  .leaf = span == fanout});
            }
            levelAbove = firstLeaf_;
        }
    }

    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] int levels() const { return nodes_.back().level + 1; }
    [[nodiscard]] const Node& node(int index) const { return nodes_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] int leafOf(int cpu) const { return firstLeaf_ + cpu / fanout_; }
    [[nodiscard]] int bitOf(int cpu) const { return cpu % fanout_; }

private:
    int fanout_;
    int firstLeaf_ = 0;
    std::vector<Node> nodes_;
};

} // namespace lockstep::threads
