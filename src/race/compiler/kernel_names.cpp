#include "race/compiler/kernel_names.h"

#include <unordered_map>

namespace lockstep::race {
namespace {

using Form = KernelName::Form;
using Operands = std::vector<std::int64_t>;

constexpr Action update(Change change, Yield yield = Yield::Nothing) {
    return {.op = Op::Update, .change = change, .yield = yield};
}

constexpr Action counted(Change change, Yield yield = Yield::Nothing) {
    return {.op = Op::Update, .change = change, .yield = yield, .counted = true};
}

constexpr Action locking(Op op, LockKind lock, Masking masking = Masking::None) {
    return {.op = op, .lock = lock, .masking = masking};
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

class Table {
public:
    Table() {
        blocks();
        accesses();
        barriers();
        atomics();
        counts();
        bits();
        spinlocks();
        otherLocks();
        waiting();
        rcu();
        perCpu();
        memory();
        checks();
        plainC();
    }

    std::vector<KernelName> names;

private:
    KernelName& add(Form form, std::string_view name, std::string_view parameters, std::string_view help) {
        return names.emplace_back(KernelName{.name = std::string(name),
                                             .family = family_,
                                             .parameters = std::string(parameters),
                                             .help = std::string(help),
                                             .form = form});
    }

    void step(std::string_view name, std::string_view parameters, Action action, std::string_view help,
              const Operands& operands = {}) {
        KernelName& entry = add(Form::Step, name, parameters, help);
        entry.action = action;
        entry.operands = operands;
    }

    void special(Form form, std::string_view name, std::string_view parameters, Special which,
                 std::string_view help) {
        add(form, name, parameters, help).special = which;
    }

    void constant(std::string_view name, std::int64_t value, Scalar scalar, std::string_view help) {
        KernelName& entry = add(Form::Constant, name, "", help);
        entry.operands = {value};
        entry.scalar = scalar;
    }

    void also(std::string name) {
        KernelName entry = names.back();
        entry.name = std::move(name);
        entry.variant = true;
        names.push_back(std::move(entry));
    }

    // x86 orders all four forms alike.
    void orderings() {
        const std::string name = names.back().name;
        for (const char* suffix : {"_relaxed", "_acquire", "_release"}) also(name + suffix);
    }

    void blocks() {
        family_ = "Blocks";
        add(Form::Block, "SETUP", "", "Runs first, alone, and takes no steps.");
        add(Form::Block, "THREAD", "name", "A thread on a CPU of its own.");
        add(Form::Block, "THREADS", "name, count", "That many threads: name0, name1 and so on.");
        add(Form::Block, "IRQ", "name, thread", "A handler that may interrupt that thread once, or never.");
        add(Form::Block, "FINALLY", "", "Runs when all else is done, and takes no steps.");
    }

    void accesses() {
        family_ = "Accesses";
        step("READ_ONCE", "x", {Op::Load}, "Loads x, as a marked access.");
        step("WRITE_ONCE", "x, value", {Op::Store}, "Stores to x, as a marked access.");
        step("smp_load_acquire", "*p", {Op::Load}, "Loads *p before any later access.");
        step("smp_store_release", "*p, value", {Op::Store}, "Stores to *p after every earlier access.");
        add(Form::StoreThenFence, "smp_store_mb", "x, value", "A store, and then smp_mb(): two steps.")
            .action = {Op::Store};
    }

    void barriers() {
        family_ = "Barriers";
        step("smp_mb", "", {Op::Fence}, "A full barrier: waits until the CPU's store buffer is empty.");
        step("smp_rmb", "", {Op::Barrier}, "Orders loads, which sc and tso do anyway.");
        also("smp_read_barrier_depends");
        step("smp_wmb", "", {Op::Barrier}, "Orders stores, which sc and tso do anyway.");
        step("smp_mb__before_atomic", "", {Op::Barrier},
             "Makes the next atomic a barrier, as x86 does anyway.");
        step("smp_mb__after_atomic", "", {Op::Barrier},
             "Makes the last atomic a barrier, as x86 does anyway.");
        step("smp_mb__after_spinlock", "", {Op::Barrier},
             "Makes the last lock a barrier, as x86 does anyway.");
        step("smp_mb__after_unlock_lock", "", {Op::Barrier}, "The same for an unlock and then a lock.");
        add(Form::Nothing, "barrier", "", "Restrains the compiler, which reorders nothing here. No step.");
        add(Form::Nothing, "cpu_relax", "", "A pause inside a spin loop. No step.");
    }

    void atomicArithmetic(const std::string& verb, Change change, const std::string& does, bool byOne) {
        const std::string parameters = byOne ? "atomic_t *v" : "i, atomic_t *v";
        const Operands operands = byOne ? Operands{1} : Operands{};
        step("atomic_" + verb, parameters, update(change), does + ".", operands);
        step("atomic_fetch_" + verb, parameters, update(change, Yield::Old), does + "; gives the old value.",
             operands);
        orderings();
        if (change != Change::Add && change != Change::Subtract) return;
        step("atomic_" + verb + "_return", parameters, update(change, Yield::New),
             does + "; gives the new value.", operands);
        orderings();
        if (verb == "add") return;
        step("atomic_" + verb + "_and_test", parameters, update(change, Yield::NewIsZero),
             does + "; true if that makes 0.", operands);
    }

    void atomics() {
        family_ = "Atomics";
        const std::size_t first = names.size();
        special(Form::Type, "atomic_t", "", Special::Atomic, "An integer that changes in one step.");
        special(Form::Initial, "ATOMIC_INIT", "value", Special::Atomic, "The first value of an atomic_t.");
        step("atomic_read", "atomic_t *v", {Op::Load}, "An ordinary load.");
        also("atomic_read_acquire");
        step("atomic_set", "atomic_t *v, value", {Op::Store}, "An ordinary store.");
        also("atomic_set_release");
        atomicArithmetic("add", Change::Add, "Adds i", false);
        atomicArithmetic("sub", Change::Subtract, "Subtracts i", false);
        atomicArithmetic("inc", Change::Add, "Adds 1", true);
        atomicArithmetic("dec", Change::Subtract, "Subtracts 1", true);
        atomicArithmetic("and", Change::And, "Keeps only the bits of i", false);
        atomicArithmetic("andnot", Change::AndNot, "Clears the bits of i", false);
        atomicArithmetic("or", Change::Or, "Sets the bits of i", false);
        atomicArithmetic("xor", Change::Xor, "Flips the bits of i", false);
        step("atomic_add_negative", "i, atomic_t *v", update(Change::Add, Yield::NewIsNegative),
             "Adds i; true if the result is below 0.");
        orderings();
        conditionalAtomics();
        exchanges("atomic_", "atomic_t *v");
        widen(first);
        add(Form::DecAndLock, "atomic_dec_and_lock", "atomic_t *v, spinlock_t *lock",
            "Subtracts 1. Only for the last count does it take the lock first, and return true holding it.");
        exchanges("", "*p");
    }

    void conditionalAtomics() {
        step("atomic_add_unless", "atomic_t *v, i, unless", update(Change::AddUnless, Yield::Changed),
             "Adds i unless the value is the one given; true if it added.");
        step("atomic_fetch_add_unless", "atomic_t *v, i, unless", update(Change::AddUnless, Yield::Old),
             "Adds i unless the value is the one given; gives the old value.");
        step("atomic_inc_not_zero", "atomic_t *v", update(Change::AddUnless, Yield::Changed),
             "Adds 1 unless the value is 0; true if it added.", {1, 0});
        step("atomic_inc_unless_negative", "atomic_t *v", update(Change::IncUnlessNegative, Yield::Changed),
             "Adds 1 unless the value is below 0; true if it added.");
        step("atomic_dec_unless_positive", "atomic_t *v", update(Change::DecUnlessPositive, Yield::Changed),
             "Subtracts 1 unless the value is above 0; true if it did.");
        step("atomic_dec_if_positive", "atomic_t *v", update(Change::DecIfPositive, Yield::OldLessOne),
             "Subtracts 1 if the value is above 0; gives the old value less 1.");
    }

    void exchanges(const std::string& prefix, const std::string& subject) {
        step(prefix + "xchg", subject + ", value", update(Change::Exchange, Yield::Old),
             "Stores the value; gives the old one.");
        orderings();
        step(prefix + "cmpxchg", subject + ", expected, value", update(Change::CompareExchange, Yield::Old),
             "Stores the value only if it finds the expected one; gives what it found.");
        orderings();
        add(Form::TryExchange, prefix + "try_cmpxchg", subject + ", *expected, value",
            "Like cmpxchg, but true if it stored. Otherwise it puts what it found in *expected.")
            .action = update(Change::CompareExchange, Yield::Old);
        orderings();
    }

    // The atomic_long_ and atomic64_ spelling of every name from `first` on.
    void widen(std::size_t first) {
        const std::size_t end = names.size();
        for (std::size_t index = 2 * first; index < 2 * end; ++index) {
            const bool isLong = index % 2 == 0;
            KernelName entry = names[index / 2];
            replaceAll(entry.name, "atomic_", isLong ? "atomic_long_" : "atomic64_");
            replaceAll(entry.name, "ATOMIC_", isLong ? "ATOMIC_LONG_" : "ATOMIC64_");
            replaceAll(entry.parameters, "atomic_t", "atomic_long_t");
            if (entry.special == Special::Atomic) entry.special = Special::AtomicLong;
            entry.variant = true;
            names.push_back(std::move(entry));
        }
    }

    void counts() {
        family_ = "Reference counts";
        special(Form::Type, "refcount_t", "", Special::Refcount,
                "A count of references. Raising it from 0, or lowering it below 0, is a fault.");
        special(Form::Initial, "REFCOUNT_INIT", "value", Special::Refcount,
                "The first value of a refcount_t.");
        step("refcount_read", "refcount_t *r", {Op::Load}, "An ordinary load.");
        step("refcount_set", "refcount_t *r, value", {Op::Store}, "An ordinary store.");
        step("refcount_inc", "refcount_t *r", counted(Change::Add), "Takes one more reference.", {1});
        step("refcount_add", "i, refcount_t *r", counted(Change::Add), "Takes i more references.");
        step("refcount_inc_not_zero", "refcount_t *r", counted(Change::AddUnless, Yield::Changed),
             "Takes a reference unless there is none left; true if it did.", {1, 0});
        step("refcount_add_not_zero", "i, refcount_t *r", counted(Change::AddUnless, Yield::Changed),
             "Takes i references unless there is none left; true if it did.", {0});
        step("refcount_dec", "refcount_t *r", counted(Change::Subtract), "Drops a reference.", {1});
        step("refcount_dec_and_test", "refcount_t *r", counted(Change::Subtract, Yield::NewIsZero),
             "Drops a reference; true if it was the last.", {1});
        step("refcount_sub_and_test", "i, refcount_t *r", counted(Change::Subtract, Yield::NewIsZero),
             "Drops i references; true if they were the last.");
        step("refcount_dec_if_one", "refcount_t *r", counted(Change::CompareExchange, Yield::Changed),
             "Drops a reference only if it is the last; true if it did.", {1, 0});
        step("refcount_dec_not_one", "refcount_t *r", counted(Change::AddUnless, Yield::Changed),
             "Drops a reference unless it is the last; true if it did.", {-1, 1});
        add(Form::DecAndLock, "refcount_dec_and_lock", "refcount_t *r, spinlock_t *lock",
            "Drops a reference. Only for the last does it take the lock first, and return true holding it.")
            .action.counted = true;
        add(Form::DecAndLock, "refcount_dec_and_mutex_lock", "refcount_t *r, struct mutex *lock",
            "The same with a mutex.")
            .action = {.lock = LockKind::Mutex, .counted = true};
    }

    void bits() {
        family_ = "Bits";
        const std::string_view parameters = "bit, unsigned long *word";
        step("test_bit", parameters, {Op::TestBit}, "Whether the bit is set: an ordinary load.");
        step("set_bit", parameters, update(Change::Or), "Sets the bit atomically.");
        step("clear_bit", parameters, update(Change::AndNot), "Clears the bit atomically.");
        also("clear_bit_unlock");
        step("change_bit", parameters, update(Change::Xor), "Flips the bit atomically.");
        step("test_and_set_bit", parameters, update(Change::Or, Yield::OldBit),
             "Sets the bit atomically; true if it was set already.");
        also("test_and_set_bit_lock");
        step("test_and_clear_bit", parameters, update(Change::AndNot, Yield::OldBit),
             "Clears the bit atomically; true if it was set.");
    }

    void maskedForms(const std::string& prefix, const std::string& subject, LockKind kind) {
        const std::size_t first = names.size();
        step(prefix + "_lock_irq", subject, locking(Op::Lock, kind, Masking::Disable),
             "Turns interrupts off and takes the lock.");
        step(prefix + "_unlock_irq", subject, locking(Op::Unlock, kind, Masking::Enable),
             "Releases the lock and turns interrupts on.");
        step(prefix + "_lock_irqsave", subject + ", flags", locking(Op::Lock, kind, Masking::Save),
             "Notes in flags whether interrupts are on, turns them off and takes the lock.");
        step(prefix + "_unlock_irqrestore", subject + ", flags", locking(Op::Unlock, kind, Masking::Restore),
             "Releases the lock and puts interrupts back as they were.");
        for (std::size_t index = first; index < names.size(); ++index)
            names[index].variant = kind != LockKind::Spin;
    }

    void spinlocks() {
        family_ = "Spinlocks and interrupts";
        const std::string lock = "spinlock_t *lock";
        special(Form::Type, "spinlock_t", "", Special::Spinlock, "A lock whose holder must not sleep.");
        special(Form::Define, "DEFINE_SPINLOCK", "name", Special::Spinlock, "Declares a free spinlock.");
        step("spin_lock_init", lock, {Op::Store}, "Makes the lock free.", {0});
        step("spin_lock", lock, locking(Op::Lock, LockKind::Spin),
             "Waits until the lock is free, and takes it.");
        step("spin_trylock", lock, locking(Op::TryLock, LockKind::Spin),
             "Takes the lock if it is free; true if it did.");
        step("spin_unlock", lock, locking(Op::Unlock, LockKind::Spin), "Releases the lock, with a store.");
        step("spin_is_locked", lock, {Op::Load}, "Whether anyone holds the lock.");
        maskedForms("spin", lock, LockKind::Spin);
        const auto masking = [](Masking how) { return Action{.op = Op::Interrupts, .masking = how}; };
        step("local_irq_disable", "", masking(Masking::Disable), "Turns this CPU's interrupts off.");
        step("local_irq_enable", "", masking(Masking::Enable), "Turns this CPU's interrupts on.");
        step("local_irq_save", "flags", masking(Masking::Save),
             "Notes in flags whether interrupts are on, and turns them off.");
        step("local_irq_restore", "flags", masking(Masking::Restore), "Puts interrupts back as they were.");
    }

    void otherLocks() {
        family_ = "Mutexes and reader-writer locks";
        const std::string mutex = "struct mutex *lock";
        special(Form::Type, "struct mutex", "", Special::Mutex, "A lock whose waiters sleep.");
        special(Form::Define, "DEFINE_MUTEX", "name", Special::Mutex, "Declares a free mutex.");
        step("mutex_init", mutex, {Op::Store}, "Makes the mutex free.", {0});
        step("mutex_lock", mutex, locking(Op::Lock, LockKind::Mutex),
             "Sleeps until the mutex is free, and takes it.");
        step("mutex_lock_interruptible", mutex,
             {.op = Op::Lock, .yield = Yield::Old, .lock = LockKind::Mutex},
             "Like mutex_lock. There are no signals, so it gives 0.");
        also("mutex_lock_killable");
        step("mutex_trylock", mutex, locking(Op::TryLock, LockKind::Mutex),
             "Takes the mutex if it is free; true if it did.");
        step("mutex_unlock", mutex, locking(Op::Unlock, LockKind::Mutex), "Releases the mutex, atomically.");
        step("mutex_is_locked", mutex, {Op::Load}, "Whether anyone holds the mutex.");
        add(Form::Nothing, "mutex_destroy", mutex, "Does nothing. No step.");

        const std::string rw = "rwlock_t *lock";
        special(Form::Type, "rwlock_t", "", Special::Rwlock, "A spinlock for many readers or one writer.");
        special(Form::Define, "DEFINE_RWLOCK", "name", Special::Rwlock, "Declares a free rwlock_t.");
        step("rwlock_init", rw, {Op::Store}, "Makes the lock free.", {0});
        step("read_lock", rw, locking(Op::Lock, LockKind::Read),
             "Waits until no writer holds it, and joins in.");
        step("read_unlock", rw, locking(Op::Unlock, LockKind::Read), "Leaves the readers, atomically.");
        step("write_lock", rw, locking(Op::Lock, LockKind::Write),
             "Waits until nobody holds it, and takes it.");
        step("write_unlock", rw, locking(Op::Unlock, LockKind::Write), "Releases the lock, with a store.");
        maskedForms("read", rw, LockKind::Read);
        maskedForms("write", rw, LockKind::Write);
    }

    void waiting() {
        family_ = "Waiting";
        const std::string semaphore = "struct semaphore *s";
        special(Form::Type, "struct semaphore", "", Special::Semaphore, "A count that sleepers wait on.");
        step("sema_init", semaphore + ", count", {Op::Store}, "Sets the count.");
        step("down", semaphore, {Op::Down}, "Sleeps until the count is above 0, and subtracts 1.");
        step("down_trylock", semaphore, {Op::TryDown}, "Subtracts 1 if it can; gives 0 if it did.");
        step("up", semaphore, {Op::Up}, "Adds 1 to the count.");

        const std::string completion = "struct completion *c";
        special(Form::Type, "struct completion", "", Special::Completion, "An event that sleepers wait for.");
        special(Form::Define, "DECLARE_COMPLETION", "name", Special::Completion,
                "Declares a completion that is not done.");
        also("DECLARE_COMPLETION_ONSTACK");
        step("init_completion", completion, {Op::Store}, "Makes it not done.", {0});
        also("reinit_completion");
        step("wait_for_completion", completion, {Op::Wait}, "Sleeps until it is completed.");
        step("complete", completion, {Op::Complete}, "Lets one waiter through, now or later.");
        step("complete_all", completion, {Op::CompleteAll}, "Lets every waiter through, now and later.");
    }

    void rcu() {
        family_ = "RCU";
        step("rcu_read_lock", "", {Op::EnterSection}, "Opens a read section. Sections may nest.");
        step("rcu_read_unlock", "", {Op::LeaveSection}, "Closes a read section.");
        step("rcu_dereference", "x", {Op::Load}, "Loads a pointer that RCU protects.");
        also("rcu_access_pointer");
        also("lockless_dereference");
        step("rcu_assign_pointer", "x, value", {Op::Store},
             "Publishes a pointer, after every earlier store.");
        also("RCU_INIT_POINTER");
        add(Form::Synchronize, "synchronize_rcu", "",
            "Two steps: notes the open read sections, and then sleeps until just those have closed.");
        also("synchronize_rcu_expedited");
        special(Form::Type, "struct rcu_head", "", Special::RcuHead, "An object's place in RCU's queue.");
        add(Form::Syntax, "call_rcu", "struct rcu_head *head, function",
            "Has the actor rcu call function(head), once the read sections that are open now have closed.");
        add(Form::Syntax, "kfree_rcu", "p, member",
            "Has the actor rcu free p after a grace period. The member is its struct rcu_head.");
    }

    void perCpu() {
        family_ = "Per CPU";
        add(Form::Define, "DEFINE_PER_CPU", "type, name", "Declares one variable for each CPU.");
        step("this_cpu_read", "var", {Op::Load}, "Loads this CPU's copy.");
        step("this_cpu_write", "var, value", {Op::Store}, "Stores to this CPU's copy.");
        step("this_cpu_add", "var, i", {Op::CpuAdd},
             "Adds to this CPU's copy in one step: safe from interrupts, and no barrier.");
        step("this_cpu_sub", "var, i", {.op = Op::CpuAdd, .change = Change::Subtract}, "Subtracts likewise.");
        step("this_cpu_inc", "var", {Op::CpuAdd}, "Adds 1 likewise.", {1});
        step("this_cpu_dec", "var", {Op::CpuAdd}, "Subtracts 1 likewise.", {-1});
        add(Form::Syntax, "this_cpu_ptr", "&var", "The address of this CPU's copy.");
        add(Form::Syntax, "per_cpu", "var, cpu", "That CPU's copy.");
        add(Form::Syntax, "per_cpu_ptr", "&var, cpu", "The address of that CPU's copy.");
        add(Form::Syntax, "for_each_possible_cpu", "cpu", "A loop that counts cpu from 0 to NR_CPUS - 1.");
        also("for_each_online_cpu");
        add(Form::Syntax, "smp_processor_id", "void",
            "This thread's number, from 0 in the order of the file.");
        add(Form::Syntax, "NR_CPUS", "", "The number of threads.");
    }

    void memory() {
        family_ = "Memory";
        add(Form::Syntax, "kmalloc", "size, flags",
            "Allocates zeroed memory. It never fails, and is no step.");
        add(Form::Syntax, "kzalloc", "size, flags",
            "Allocates zeroed memory. It never fails, and is no step.");
        add(Form::Syntax, "kfree", "p", "Frees it. Any later access is a fault.");
        constant("GFP_KERNEL", kMaySleep, Scalar::U32, "The allocation may sleep.");
        constant("GFP_ATOMIC", 0, Scalar::U32, "It may not: for spinlocks, read sections and interrupts.");
    }

    void checks() {
        family_ = "Checks";
        add(Form::Syntax, "assert", "condition", "A fault if the condition is false.");
        add(Form::Syntax, "BUG_ON", "condition", "A fault if the condition is true.");
    }

    void plainC() {
        family_ = "Types and helpers";
        add(Form::Syntax, "NULL", "", "The pointer to nothing.");
        add(Form::Syntax, "container_of", "p, type, member", "The struct whose member p points at.");
        add(Form::Syntax, "offsetof", "type, member", "How many bytes into the struct the member lies.");
        add(Form::Syntax, "ARRAY_SIZE", "array", "How many elements it has.");
        add(Form::Syntax, "likely", "condition", "The condition, unchanged.");
        add(Form::Syntax, "unlikely", "condition", "The condition, unchanged.");
        add(Form::Qualifier, "__rcu", "", "Marks a pointer that RCU protects. It changes nothing.");
        add(Form::Type, "bool", "", "true or false.");
        constant("true", 1, Scalar::I32, "1.");
        constant("false", 0, Scalar::I32, "0.");
        constant("INT_MAX", 0x7fff'ffff, Scalar::I32, "The largest int.");
        constant("INT_MIN", -0x7fff'ffffLL - 1, Scalar::I32, "The smallest int.");
        constant("UINT_MAX", 0xffff'ffff, Scalar::U32, "The largest unsigned int.");
        for (int index = 0; index < 8; ++index) {
            const auto scalar = static_cast<Scalar>(index);
            const std::string width = std::to_string(8 * sizeOf(scalar));
            const bool sign = isSigned(scalar);
            KernelName& entry =
                add(Form::Type, (sign ? "s" : "u") + width, "",
                    (sign ? "A signed integer of " : "An unsigned integer of ") + width + " bits.");
            entry.scalar = scalar;
            entry.variant = true;
            also((sign ? "int" : "uint") + width + "_t");
            if (sizeOf(scalar) < 8) continue;
            also(sign ? "ssize_t" : "size_t");
            also(sign ? "intptr_t" : "uintptr_t");
        }
    }

    std::string_view family_;
};

} // namespace

std::string KernelName::synopsis() const {
    const bool called = form <= Form::Nothing || !parameters.empty();
    return called ? name + "(" + (parameters == "void" ? "" : parameters) + ")" : name;
}

const std::vector<KernelName>& kernelNames() {
    static const std::vector<KernelName> kNames = Table().names;
    return kNames;
}

const KernelName* findKernelName(std::string_view name) {
    static const auto kByName = [] {
        std::unordered_map<std::string_view, const KernelName*> byName;
        for (const KernelName& entry : kernelNames()) byName.emplace(entry.name, &entry);
        return byName;
    }();
    const auto found = kByName.find(name);
    return found == kByName.end() ? nullptr : found->second;
}

} // namespace lockstep::race
