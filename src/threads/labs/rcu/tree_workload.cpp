#include "threads/labs/rcu/tree_workload.h"

#include <fmt/format.h>

#include <cmath>

namespace lockstep::threads {

std::vector<LockClass> rcuLockClasses(const RcuShape& shape) {
    std::vector<LockClass> classes{{"rcu_state", {"rcu_start_this_gp", "rcu_gp_init"}}};
    for (int level = 0; level < shape.levels(); ++level) {
        classes.push_back(
            {fmt::format("rcu_node_{}", level), {"rcu_report_qs_rnp", "rcu_gp_init", "rcu_cpu_offline"}});
    }
    return classes;
}

std::vector<std::string> stallWarnings(double seconds, bool readerHeld, std::uint64_t pendingVersions) {
    if (seconds < 1) return {};
    std::string text =
        fmt::format("The grace period has waited {:.0f} s{}, and nothing can be freed until it ends. ",
                    std::floor(seconds), readerHeld ? " for R1" : "");
    if (pendingVersions + 1 >= VersionPool::kMostVersions) {
        return {
            text +
            "Updates have stopped at this lab's ceiling; a kernel would go on until it ran out of memory."};
    }
    return {text + "Linux prints a stall warning after 21 s, and goes on waiting."};
}

} // namespace lockstep::threads
