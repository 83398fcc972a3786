#include "threads/lab/lab.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/input_error.h"

namespace lockstep::threads {

const Variant& Lab::variant(std::string_view variantName) const {
    const auto found = std::ranges::find(variants, variantName, &Variant::name);
    if (found != variants.end()) return *found;
    throw InputError(fmt::format("The {} lab has no variant '{}'. Choose from: {}.", name, variantName,
                                 listOf(variants, &Variant::name)));
}

int Lab::indexOf(std::string_view variantName) const {
    return static_cast<int>(&variant(variantName) - variants.data());
}

const Setting& Lab::setting(std::string_view key) const {
    const auto found = std::ranges::find(settings, key, &Setting::key);
    if (found != settings.end()) return *found;
    throw InputError(fmt::format("The {} lab has no setting '{}'. Choose from: {}.", name, key,
                                 listOf(settings, &Setting::key)));
}

const Metric& Lab::metric(std::string_view key) const {
    const auto found = std::ranges::find(metrics, key, &Metric::key);
    if (found != metrics.end()) return *found;
    throw InputError(fmt::format("The {} lab has no metric '{}'. Choose from: {}.", name, key,
                                 listOf(metrics, &Metric::key)));
}

} // namespace lockstep::threads
