#include <rapidcheck.h>

#include <unordered_map>

#include "support/scenarios.h"

namespace lockstep {
namespace {

using namespace race;
using namespace test;
using Kind = Outcome::Kind;

constexpr std::size_t kMostStates = 6000; // of the plain search

int below(qsizetype end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(end)));
}

QString oneOf(const QStringList& choices) {
    return choices[below(choices.size())];
}

// A % stands for more statements, and a # for a global.
QString statements(int most, int depth) {
    static const QStringList kSimple{"# = 1;",
                                     "#++;",
                                     "WRITE_ONCE(#, n);",
                                     "n = READ_ONCE(#);",
                                     "n = xchg(&#, 2);",
                                     "smp_mb();",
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

QString generatedScenario() {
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

struct StateHash {
    std::size_t operator()(const State& state) const {
        std::size_t hash = qHashBits(state.shared.bytes.data(), state.shared.bytes.size());
        for (const Cpu& cpu : state.cpus) {
            const Task& thread = cpu.tasks[0];
            hash = qHashMulti(hash, cpu.buffer.size(), thread.running() ? thread.pc() : -1,
                              qHashRange(thread.words.begin(), thread.words.end()));
        }
        return hash;
    }
};

// The rules of the search, written down as plainly as can be: whole states, and every actor in each.
class PlainSearch {
public:
    explicit PlainSearch(const Machine& machine) : machine_(machine) {}

    // False if there were too many states.
    bool run() {
        State first;
        machine_.start(first);
        add(first, 0);
        for (std::size_t id = 0; id < nodes_.size(); ++id) {
            if (nodes_.size() > kMostStates) return false;
            expand(id);
        }
        for (std::size_t next = 0; next < waysOut_.size(); ++next) {
            for (const std::size_t earlier : nodes_[waysOut_[next]].before) escape(earlier);
        }
        for (const Node& node : nodes_) {
            if (!node.escapes) note(FaultKind::Livelock, node.depth);
        }
        return true;
    }

    std::map<FaultKind, std::size_t> shortest;
    std::set<Limit> limits;

private:
    struct Node {
        const State* state;
        std::size_t depth;
        std::vector<std::size_t> before;
        bool escapes = false;
    };

    Node& add(const State& state, std::size_t depth) {
        const auto [entry, fresh] = ids_.emplace(state, nodes_.size());
        if (fresh) nodes_.push_back({&entry->first, depth});
        return nodes_[entry->second];
    }

    void expand(std::size_t id) {
        const State& state = *nodes_[id].state;
        const std::size_t depth = nodes_[id].depth;
        if (machine_.rules().races && machine_.raceIn(state)) {
            note(FaultKind::DataRace, depth);
            return escape(id);
        }
        bool stuck = true;
        State next = state;
        for (int actor = 0; actor < machine_.actorCount(); ++actor) {
            const Outcome outcome = machine_.step(next, actor);
            if (outcome.kind == Kind::Blocked) {
                RC_ASSERT(next == state);
                continue;
            }
            stuck = false;
            if (outcome.fine()) {
                add(next, depth + 1).before.push_back(id);
            } else {
                end(id, outcome, depth + 1);
            }
            next = state;
        }
        if (stuck) end(id, machine_.conclude(next), depth);
    }

    void end(std::size_t id, const Outcome& outcome, std::size_t steps) {
        if (outcome.kind == Kind::Faulted) note(outcome.fault.kind(), steps);
        if (outcome.kind == Kind::Cut) limits.insert(outcome.limit);
        escape(id);
    }

    void note(FaultKind kind, std::size_t steps) {
        std::size_t& least = shortest.try_emplace(kind, steps).first->second;
        least = std::min(least, steps);
    }

    void escape(std::size_t id) {
        if (!std::exchange(nodes_[id].escapes, true)) waysOut_.push_back(id);
    }

    const Machine& machine_;
    std::unordered_map<State, std::size_t, StateHash> ids_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> waysOut_;
};

SharedMachine generatedMachine(Rules rules) {
    const QString source = generatedScenario();
    RC_LOG() << source.toStdString();
    return machineOf(source, rules);
}

// Takes up to `steps` steps at random, and notes the state after each.
void wander(Run& run, int steps, std::vector<State>& states) {
    states.resize(static_cast<std::size_t>(run.position()) + 1);
    for (; steps > 0 && !run.ending(); --steps) {
        int actor = below(run.machine().actorCount());
        while (!run.take(actor)) actor = (actor + 1) % run.machine().actorCount();
        states.push_back(run.state());
    }
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void itFindsWhatAPlainSearchFinds() {
        std::set<FaultKind> met;
        for (const Rules rules :
             {Rules{Model::Sc}, Rules{Model::Tso}, Rules{Model::Sc, true}, Rules{Model::Tso, true}}) {
            QVERIFY(rc::check([&] {
                const auto machine = generatedMachine(rules);
                PlainSearch plain(*machine);
                RC_PRE(plain.run());
                const Findings found = search(*machine);
                std::map<FaultKind, std::size_t> lengths;
                for (const Finding& fault : found.faults) {
                    lengths[fault.kind] = fault.schedule.size();
                    met.insert(fault.kind);
                    RC_ASSERT(!explain(machine, fault).empty());
                }
                RC_ASSERT(lengths == plain.shortest);
                RC_ASSERT(found.limits == plain.limits);
                RC_ASSERT(replays(machine, found));
            }));
        }
        QCOMPARE(met.size(), kFaultNames.size() - 1); // the generator indexes no array
    }

    void backUndoesStep() {
        QVERIFY(rc::check([] {
            Run run(generatedMachine({below(2) == 0 ? Model::Sc : Model::Tso}));
            std::vector<State> states{run.state()};
            for (int branch = 0; branch < 3; ++branch) {
                wander(run, 60, states);
                const int last = run.position();
                const bool ended = run.ending().has_value();
                for (int position = last; position >= 0; --position) {
                    run.seek(position);
                    RC_ASSERT(run.state() == states[static_cast<std::size_t>(position)]);
                    RC_ASSERT(run.ending().has_value() == (ended && position == last));
                }
                run.seek(below(last + 1));
            }
        }));
    }

    void aLongRunGoesBackToAnyStep() {
        Run run(machineOf("atomic_t v; THREAD(a) { for (;;) atomic_inc(&v); }"));
        while (run.length() < 20'000) run.take(0);
        for (const int position : {19'999, 8'193, 8'192, 17, 0, 20'000}) {
            run.seek(position);
            QCOMPARE(readScalar(run.state().shared.bytes.data(), Scalar::I32), position);
        }
    }

    void independentStepsAreRegrouped() {
        const auto machine = machineOf(
            "int x, y, z;"
            "THREAD(a) { y = 1; y = 2; x++; y = 3; }"
            "THREAD(b) { z = 1; z = 2; x++; z = 3; }"
            "FINALLY { assert(x == 2); }");
        QCOMPARE(formatSchedule(*machine, search(*machine).faults.at(0).schedule), "a*3 b*5 a*2");
    }
};

} // namespace lockstep

QTEST_APPLESS_MAIN(lockstep::SearchTest)
#include "search_test.moc"
