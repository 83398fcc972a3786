#include "paired.h"

#include <fmt/format.h>

#include <iostream>

namespace lockstep::bench {

void Report::ratio(const std::string& name, double atLeast, const std::function<double()>& ours,
                   const std::function<double()>& baseline, Unit unit) {
    if (!wants(name)) return;
    std::vector<double> first;
    std::vector<double> second;
    std::vector<double> ratios;
    for (int pair = 0; pair < options_.pairs; ++pair) {
        if (pair % 2 == 0) first.push_back(ours());
        second.push_back(baseline());
        if (pair % 2 != 0) first.push_back(ours());
        ratios.push_back(first.back() / second.back());
    }
    print(name, threeDigits(median(ratios)), fmt::format(">= {}", atLeast), median(ratios) >= atLeast,
          fmt::format("{} against {}", formatValue(median(first), unit), formatValue(median(second), unit)));
}

void Report::floor(const std::string& name, double atLeast, const std::string& detail, double value) {
    print(name, threeDigits(value), fmt::format(">= {}", atLeast), value >= atLeast, detail);
}

void Report::ceiling(const std::string& name, double atMost, const std::string& unit,
                     const std::function<double()>& measure) {
    if (!wants(name)) return;
    const double value = measure();
    print(name, threeDigits(value), fmt::format("<= {}", atMost), value <= atMost, unit);
}

void Report::print(const std::string& name, const std::string& result, const std::string& target, bool met,
                   const std::string& detail) {
    allMet_ = allMet_ && met;
    std::cout << fmt::format("{:<52}{:>7}  {:<8}{:<8}{}", name, result, target, met ? "met" : "MISSED",
                             detail)
              << '\n'
              << std::flush;
}

} // namespace lockstep::bench
