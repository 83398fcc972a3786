#include "threads/lab/comparison.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "base/statistics.h"
#include "threads/lab/trial.h"

namespace lockstep::threads {

Standing Standing::of(const std::vector<Round>& rounds, const Stake& stake, std::size_t variant,
                      std::size_t baseline) {
    std::vector<double> values;
    std::vector<double> ratios;
    for (const Round& round : rounds) {
        values.push_back(round.at(variant).at(stake.metric));
        if (const double base = round.at(baseline).at(stake.metric); base != 0)
            ratios.push_back(values.back() / base);
    }
    if (stake.summed) {
        const double sum = std::reduce(values.begin(), values.end());
        return {sum, sum, sum, std::nullopt};
    }
    const auto [least, most] = std::ranges::minmax(values);
    const bool paired = ratios.size() == values.size();
    return {median(values), least, most, paired ? std::optional(median(ratios)) : std::nullopt};
}

Comparison::Comparison(Config config, Host host, int rounds)
    : config_(std::move(config)), host_(std::move(host)), rounds_(rounds) {
    if (const auto& conditions = config_.lab().incident.value().conditions) conditions(config_);
    thread_ = std::thread(&Comparison::runRounds, this);
}

void Comparison::cancel() {
    cancelled_.store(true);
    if (thread_.joinable()) thread_.join();
}

Comparison::Progress Comparison::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

void Comparison::runRounds() {
    std::string failure;
    try {
        for (int round = 0; round < rounds_ && !cancelled_.load(); ++round) runRound(round);
    } catch (const std::runtime_error& error) {
        failure = error.what();
    }
    const std::scoped_lock lock(mutex_);
    progress_.failure = failure;
    progress_.ended = true;
}

void Comparison::runRound(int round) {
    const Lab& lab = config_.lab();
    const std::size_t variants = lab.variants.size();
    Round results(variants);
    std::vector<std::string> warnings;
    for (std::size_t turn = 0; turn < variants; ++turn) {
        const std::size_t variant = whoseTurn(round, turn, variants);
        std::optional<Trial> trial =
            Trial::run(Config(config_).setVariant(lab.variants[variant].name), host_,
                       {.run = {.besideWindow = true}, .seconds = lab.incident->runSeconds}, cancelled_);
        if (!trial) return;
        addNew(warnings, trial->warnings);
        results[variant] = std::move(trial->metrics);

        const std::scoped_lock lock(mutex_);
        progress_.share = (round + static_cast<double>(turn + 1) / static_cast<double>(variants)) / rounds_;
    }
    std::ranges::sort(warnings); // the same in either direction
    const std::scoped_lock lock(mutex_);
    progress_.rounds.push_back(std::move(results));
    progress_.warnings = std::move(warnings);
}

} // namespace lockstep::threads
