#include "threads/lab/run.h"

#include <algorithm>

namespace lockstep::threads {
namespace {

Crew::Plan seated(Crew::Plan plan, int threads, int helpers, const Host* pinOn) {
    plan.cpus.resize(static_cast<std::size_t>(threads) + static_cast<std::size_t>(helpers));
    if (pinOn == nullptr || pinOn->allowedCpus.empty()) return plan;
    for (std::size_t thread = 0; thread < static_cast<std::size_t>(threads); ++thread) {
        plan.cpus[thread] = pinOn->allowedCpus[thread % pinOn->allowedCpus.size()];
    }
    return plan;
}

} // namespace

Run::Run(Config config, std::unique_ptr<Workload> workload, const Crew::Plan& plan, const Host* pinOn)
    : config_(std::move(config)),
      workload_(workload ? std::move(workload) : config_.lab().makeWorkload(config_)),
      lockClasses_(workload_->lockClasses()),
      crew_(seated(plan, config_.threads(), workload_->helpers(), pinOn),
            [work = workload_.get()](Seat& seat) { return work->run(seat); }) {}

void Run::stop() {
    if (stopped_) return;
    stopped_ = true;
    crew_.stop();
    workload_->audit(tally());
}

void Run::adjust(std::string_view key, std::int64_t value) {
    config_.set(key, value);
    workload_->adjust(key, value);
    crew_.disturb();
}

std::vector<InvariantResult> Run::invariants() const {
    std::vector<InvariantResult> results;
    for (const std::string& name : config_.lab().invariants)
        results.push_back({name, workload_->held(results.size())});
    if (eventsFit_) results.push_back({"the recorded events fit the algorithm", *eventsFit_});
    return results;
}

bool Run::allHeld() const {
    return std::ranges::all_of(invariants(), &InvariantResult::held);
}

} // namespace lockstep::threads
