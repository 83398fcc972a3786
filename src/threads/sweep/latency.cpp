#include "threads/sweep/latency.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

#include "base/statistics.h"

namespace lockstep::threads {
namespace {

using Steady = std::chrono::steady_clock;

// The server writes the odd numbers, and the returner the even ones.
class Rally {
public:
    // The nanoseconds of one pass, for each batch but the first, which includes the other's start.
    std::vector<double> serve() {
        std::vector<double> batches;
        for (int batch = 0, ball = 0; batch <= kBatches; ++batch) {
            const auto start = Steady::now();
            for (int trip = 0; trip < kTrips; ++trip, ball += 2) {
                line_.store(ball + 1, std::memory_order_release);
                if (!await(ball + 2)) return batches;
            }
            const std::chrono::duration<double, std::nano> took = Steady::now() - start;
            if (batch > 0) batches.push_back(took.count() / (2 * kTrips));
        }
        return batches;
    }

    void answer() {
        for (int ball = 1; ball < 2 * kTrips * (kBatches + 1) && await(ball); ball += 2)
            line_.store(ball + 1, std::memory_order_release);
    }

    void callOff() { calledOff_.store(true); }

private:
    static constexpr int kBatches = 11; // their median drops those that an interrupt fell into
    static constexpr int kTrips = 100;

    // No pause instruction here: it can take longer than what is being measured.
    [[nodiscard]] bool await(int ball) const {
        for (unsigned spins = 1; line_.load(std::memory_order_acquire) != ball; ++spins) {
            if (spins % 16384 == 0 && (calledOff_.load() || Steady::now() > deadline_)) return false;
        }
        return true;
    }

    // Two lines apart, since some processors fetch lines in pairs.
    alignas(128) std::atomic<int> line_{0};
    alignas(128) std::atomic<bool> calledOff_{false};
    Steady::time_point deadline_ = Steady::now() + std::chrono::milliseconds(100);
};

} // namespace

std::optional<double> lineLatency(int firstCpu, int secondCpu) {
    Rally rally;
    std::vector<double> batches;
    try {
        const std::jthread returner([&] { pinThisThread(secondCpu) ? rally.answer() : rally.callOff(); });
        const std::jthread server([&] {
            if (pinThisThread(firstCpu)) batches = rally.serve();
            rally.callOff();
        });
    } catch (const std::system_error&) { // no more threads may start
        return std::nullopt;
    }
    return batches.size() < 3 ? std::nullopt : std::optional(median(batches));
}

std::vector<double> LatencyMap::figures() const {
    std::vector<double> found;
    for (std::size_t row = 0; row < ns.size(); ++row) {
        for (std::size_t column = 0; column < row; ++column) {
            if (ns[row][column] > 0) found.push_back(ns[row][column]);
        }
    }
    return found;
}

std::vector<int> LatencyMap::sampleOf(const Host& host) {
    std::vector<int> all;
    for (const CpuPlace& place : host.topology) {
        if (std::ranges::find(host.allowedCpus, place.cpu) != host.allowedCpus.end())
            all.push_back(place.cpu);
    }
    if (all.size() <= kMostCpus) return all;
    std::vector<int> sample;
    constexpr std::size_t kPairs = kMostCpus / 2;
    for (std::size_t pair = 0; pair < kPairs; ++pair) {
        const std::size_t first = pair * (all.size() / 2) / kPairs * 2;
        sample.insert(sample.end(), {all[first], all[first + 1]});
    }
    return sample;
}

LatencyMap LatencyMap::measure(const Host& host, const std::atomic<bool>& cancelled) {
    LatencyMap map{.cpus = sampleOf(host)};
    const std::size_t count = map.cpus.size();
    map.ns.assign(count, std::vector<double>(count));
    if (host.synthetic) return map;
    const auto deadline = Steady::now() + std::chrono::duration<double>(kMostSeconds);
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t column = 0; column < row && !cancelled.load() && Steady::now() < deadline; ++column)
            map.ns[row][column] = map.ns[column][row] =
                lineLatency(map.cpus[row], map.cpus[column]).value_or(0);
    }
    return map;
}

} // namespace lockstep::threads
