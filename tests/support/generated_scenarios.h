#pragma once

#include <rapidcheck.h>

#include "support/scenarios.h"

// Random concurrent programs, for use inside rc::check.
namespace lockstep::test {

inline int below(qsizetype end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(end)));
}

inline QString oneOf(const QStringList& choices) {
    return choices[below(choices.size())];
}

// A % stands for more statements, and a # for a global.
inline QString statements(int most, int depth) {
    static const QStringList kSimple{"# = 1;",
                                     "#++;",
                                     "WRITE_ONCE(#, n);",
                                     "n = READ_ONCE(#);",
                                     "n = xchg(&#, 2);",
                                     "smp_mb();",
                                     "smp_wmb();",
                                     "assert(n != 2);",
                                     "n = 1 / (# - 1);",
                                     "n += smp_processor_id();",
                                     "shared_local();",
                                     "while (READ_ONCE(#) == 1) cpu_relax();",
                                     "while (cmpxchg(&#, 0, 1) == 2) shared_local();",
                                     "if (n == 1) for (;;);",
                                     "up(&sem);",
                                     "down(&sem);",
                                     "synchronize_rcu();",
                                     "{ struct item *i = READ_ONCE(p); if (i) n = i->n; }",
                                     "p->n = 1;",
                                     "kfree(xchg(&p, NULL));",
                                     "kfree_rcu(READ_ONCE(p), head);",
                                     "{ struct item *i = xchg(&p, NULL); if (i) call_rcu(&i->head, drop); }",
                                     "{ struct item *i = xchg(&p, make()); synchronize_rcu(); kfree(i); }",
                                     "WRITE_ONCE(p, NULL);",
                                     "if (refcount_dec_and_test(&refs)) # = 2;"};
    static const QStringList kCompound{"spin_lock(&l); % spin_unlock(&l);",
                                       "mutex_lock(&m); % mutex_unlock(&m);",
                                       "if (spin_trylock(&l)) { % spin_unlock(&l); }",
                                       "rcu_read_lock(); % rcu_read_unlock();",
                                       "rcu_read_lock(); % rcu_read_unlock();",
                                       "local_irq_disable(); % local_irq_enable();",
                                       "if (#) { % }",
                                       "for (int k = 0; k < 2; k++) { % }"};
    QString all;
    for (int left = 1 + below(most); left > 0; --left) {
        const bool nests = depth > 0 && below(3) == 0;
        QString next = oneOf(nests ? kCompound : kSimple);
        next.replace('#', oneOf({"x", "y"}));
        all += (nests ? next.replace('%', statements(2, depth - 1)) : next) + " ";
    }
    return all;
}

inline QString generatedScenario() {
    QString source =
        "int x, y; DEFINE_SPINLOCK(l); DEFINE_MUTEX(m); struct semaphore sem; refcount_t refs = "
        "REFCOUNT_INIT(1);\n"
        "struct item { int n; struct rcu_head head; } *p;\n"
        "struct item *make(void) { return kzalloc(sizeof(*p), GFP_ATOMIC); }\n"
        "void drop(struct rcu_head *h) { x = 0; kfree(container_of(h, struct item, head)); }\n"
        "void shared_local(void) { int own; xchg(&own, 1); }\n"
        "SETUP { p = make(); sema_init(&sem, 1); }\n";
    const auto block = [&source](const QString& head, int most) {
        source += head + " { int n = 0; " + statements(most, 2) + "}\n";
    };
    block("THREAD(a)", 3);
    const QString second = oneOf({"THREADS(b, 1)", "THREADS(b, 2)", "THREADS(b, 2)", "THREADS(b, 3)"});
    block(second, second.contains('3') ? 1 : 2);
    if (below(3) == 0) block(oneOf({"IRQ(i, a)", "IRQ(i, b0)"}), 1);
    return source + oneOf({"", "FINALLY { assert(x != 1 || y != 0); }"});
}

inline SharedMachine generatedMachine(race::Rules rules) {
    const QString source = generatedScenario();
    RC_LOG() << source.toStdString();
    return machineOf(source, rules);
}

} // namespace lockstep::test
