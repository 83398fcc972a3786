#include "race/machine/models.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/input_error.h"

namespace lockstep::race {

static_assert(std::ranges::all_of(kModels,
                                  [](const ModelTraits& row) { return &traitsOf(row.model) == &row; }),
              "kModels must list the models in the order of the enumeration");

std::optional<Model> findModel(std::string_view name) {
    for (const ModelTraits& traits : kModels) {
        if (traits.name == name) return traits.model;
    }
    return std::nullopt;
}

Model parseModel(std::string_view option, std::string_view name) {
    if (const std::optional<Model> model = findModel(name)) return *model;
    throw InputError(
        fmt::format("{} cannot be '{}'. Choose from: {}.", option, name, fmt::join(kModelNames, ", ")));
}

} // namespace lockstep::race
