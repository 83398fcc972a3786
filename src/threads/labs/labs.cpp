#include "threads/labs/labs.h"

#include <algorithm>

#include "base/input_error.h"
#include "threads/labs/compaction/compaction_lab.h"
#include "threads/labs/counter/counter_lab.h"
#include "threads/labs/credcache/credcache_lab.h"
#include "threads/labs/rcu/rcu_lab.h"
#include "threads/labs/rstat/rstat_lab.h"
#include "threads/labs/spinlock/spinlock_lab.h"
#include "threads/labs/writer/writer_lab.h"

namespace lockstep::threads {

const std::vector<Lab>& allLabs() {
    static const std::vector<Lab> labs{spinlockLab(),   counterLab(), rcuLab(),   credcacheLab(),
                                       compactionLab(), rstatLab(),   writerLab()};
    return labs;
}

const Lab& findLab(std::string_view name) {
    const auto found = std::ranges::find(allLabs(), name, &Lab::name);
    if (found != allLabs().end()) return *found;
    throw InputError("There is no lab '" + std::string(name) +
                     "'. Choose from: " + listOf(allLabs(), &Lab::name) + ".");
}

} // namespace lockstep::threads
