#include "race/hardware/stress.h"

#include <fmt/format.h>
#include <pthread.h>

#include <numeric>
#include <random>
#include <thread>

#include "base/units.h"
#include "race/hardware/racer.h"
#include "race/machine/machine.h"

namespace lockstep::race {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

constexpr std::size_t kMostArenas = 128;
constexpr std::size_t kMostOutcomes = 100'000;

State firstStateOf(const Machine& machine) {
    State state;
    if (!machine.start(state).fine())
        throw InputError("SETUP does not finish, so no round can start. A search says why.");
    return state;
}

} // namespace

// The threads run a batch of rounds, each in an arena of its own, and then judge and reset a share each. So
// between two rounds there is only the wait that lines them up.
class Stress::Meeting {
public:
    Meeting(std::shared_ptr<const Program> compiled, const Host& host, std::uint64_t rounds)
        : machine_(std::move(compiled), {}),
          program_(machine_.program()),
          threads_(static_cast<int>(program_.threads.size()) + (program_.usesCallbacks ? 1 : 0)),
          cpus_(host.allowedCpus.begin(),
                host.allowedCpus.begin() +
                    std::min<std::ptrdiff_t>(host.usableCpus(), std::ssize(host.allowedCpus))),
          track_{program_, firstStateOf(machine_), threads_, threads_ > std::ssize(cpus_),
                 Standstill(threads_)},
          layout_(program_, track_.start),
          wanted_(rounds),
          warnings_(host.warnings()),
          seats_(static_cast<std::size_t>(threads_)) {
        const std::size_t arenas = layout_.heapBytes == 0 ? kMostArenas : kMostArenas / 4;
        while (arenas_.size() < arenas) arenas_.emplace_back(program_, layout_).reset(track_.start);
        std::iota(seats_.begin(), seats_.end(), 0);
        if (track_.crowded)
            warnings_.push_back(
                fmt::format("{} threads take turns on {}, so fewer races can happen than with a CPU each.",
                            threads_, plural(std::ssize(cpus_), "CPU")));
        try {
            for (int number = 0; number < threads_; ++number)
                workers_.emplace_back([this, number] { work(number); });
        } catch (const std::system_error& failure) {
            stop();
            throw InputError(std::string("The system would start no more threads: ") + failure.what() + ".");
        }
    }

    void stop() {
        track_.stopping = true;
        wait();
    }

    void wait() {
        if (workers_.empty()) return;
        workers_.clear();
        noteTime(Steady::now());
    }

    [[nodiscard]] Counts counts() const {
        const std::scoped_lock lock(countsLock_);
        return counts_;
    }

    [[nodiscard]] int threads() const { return threads_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void work(int number) {
        pthread_setname_np(pthread_self(), ("worker " + std::to_string(number + 1)).c_str());
        if (threads_ > 4 * std::ssize(cpus_)) lowerThisThreadsPriority();
        Racer racer(track_, number);
        State scratch = track_.start;
        std::size_t seat = cpus_.size();
        for (std::uint32_t round = 0; meet(racer);) {
            const std::size_t wantedSeat = seats_[static_cast<std::size_t>(number)] % cpus_.size();
            if (std::exchange(seat, wantedSeat) != wantedSeat) (void)pinThisThread(cpus_[seat]);
            const std::size_t batch = batch_;
            for (std::size_t index = 0; index < batch; ++index) {
                Arena& arena = arenas_[index];
                racer.run(arena, round++);
                const auto allLeft = [&] { return Standstill::leavers(arena.progress) == threads_; };
                // The last arena is not reset until all have seen it end.
                if (!(index + 1 < batch ? await(racer, allLeft) : meet(racer, false))) return;
            }
            judge(number, batch, scratch);
        }
    }

    // False if the run was stopped.
    template <class Condition>
    bool await(const Racer& racer, Condition met) const {
        for (int turns = 0; !track_.stopping.load(std::memory_order_relaxed); racer.pause(turns)) {
            if (met()) return true;
        }
        return false;
    }

    // Waits for all the threads. Between batches, the last to come plans the next.
    bool meet(const Racer& racer, bool plans = true) {
        const std::uint32_t meeting = meetings_;
        if (++present_ == threads_) {
            present_ = 0;
            if (plans) plan();
            ++meetings_;
        }
        return await(racer, [&] { return meetings_ != meeting; });
    }

    // A batch lasts a few milliseconds, however long a round takes, so that the counts stay fresh.
    void plan() {
        const Steady::time_point now = Steady::now();
        const Steady::duration took = now - std::exchange(planned_, now);
        if (took < 2ms) batch_ = std::min(2 * batch_, arenas_.size());
        if (took > 50ms) batch_ = std::max<std::size_t>(batch_ / 2, 1);
        // So that every pair of threads gets to run side by side.
        if (track_.crowded && now - shuffled_ > 20ms) {
            shuffled_ = now;
            std::ranges::shuffle(seats_, random_);
        }
        noteTime(now);
    }

    void noteTime(Steady::time_point now) {
        const std::scoped_lock lock(countsLock_);
        counts_.seconds = std::chrono::duration<double>(now - began_).count();
        if (counts_.rounds >= wanted_) track_.stopping = true;
    }

    // The model runs FINALLY and looks for leaks, as it does at the end of a search.
    void judge(int number, std::size_t batch, State& scratch) {
        Counts mine;
        Values values;
        for (auto index = static_cast<std::size_t>(number); index < batch && !track_.stopping;
             index += seats_.size()) {
            Arena& arena = arenas_[index];
            const std::uint8_t ending = endingOf(arena);
            Outcome outcome;
            if (ending == 0) {
                arena.copyTo(scratch);
                outcome = machine_.conclude(scratch);
            }
            ++mine.rounds;
            if (ending == kUnfinished || outcome.kind == Outcome::Kind::Cut) {
                ++mine.unfinished;
            } else if (ending != 0 || !outcome.fine()) {
                ++mine.faults[outcome.fine() ? static_cast<FaultKind>(ending - 1) : outcome.fault.kind()];
            } else {
                readFinalValues(program_, scratch, values);
                ++mine.finals[values];
            }
            arena.reset(track_.start);
        }
        add(mine);
    }

    void add(const Counts& more) {
        const std::scoped_lock lock(countsLock_);
        counts_.rounds += more.rounds;
        counts_.unfinished += more.unfinished;
        for (const auto& [kind, count] : more.faults) counts_.faults[kind] += count;
        for (const auto& [values, count] : more.finals) {
            const bool fits = counts_.finals.size() < kMostOutcomes || counts_.finals.contains(values);
            (fits ? counts_.finals[values] : counts_.unfinished) += count;
        }
    }

    Machine machine_;
    const Program& program_;
    int threads_;
    std::vector<int> cpus_;
    Racer::Track track_;
    ArenaLayout layout_;
    std::deque<Arena> arenas_;
    std::uint64_t wanted_;
    std::vector<std::string> warnings_;

    // Only plan() changes these.
    std::size_t batch_ = 1;
    std::vector<std::size_t> seats_;
    Steady::time_point began_ = Steady::now(), planned_, shuffled_;
    std::minstd_rand random_{std::random_device{}()};

    alignas(kLineBytes) std::atomic<int> present_{0};
    std::atomic<std::uint32_t> meetings_{0};
    alignas(kLineBytes) mutable std::mutex countsLock_;
    Counts counts_;
    std::vector<std::jthread> workers_;
};

std::string refusalToStress(const Program& program) {
    if (program.interrupts.empty()) return {};
    return "This scenario has an IRQ block, '" + program.interrupts[0].name +
           "'. A program cannot interrupt a CPU or turn its interrupts off, so it cannot run for real. "
           "Search it instead.";
}

Stress::Stress(std::shared_ptr<const Program> program, const Host& host, std::uint64_t rounds) {
    if (const std::string reason = refusalToStress(*program); !reason.empty()) throw InputError(reason);
    meeting_ = std::make_unique<Meeting>(std::move(program), host, rounds);
}

Stress::~Stress() {
    stop();
}

void Stress::stop() {
    meeting_->stop();
}

void Stress::wait() {
    meeting_->wait();
}

Counts Stress::counts() const {
    return meeting_->counts();
}

int Stress::threads() const {
    return meeting_->threads();
}

std::vector<std::string> Stress::warnings() const {
    return meeting_->warnings();
}

} // namespace lockstep::race
