#pragma once

#include <cstdint>
#include <string_view>

namespace lockstep::race {

enum class Model : std::uint8_t { Sc, Tso };

constexpr std::string_view nameOf(Model model) {
    return model == Model::Sc ? "sc" : "tso";
}

struct Rules {
    Model model = Model::Sc;
    bool races = false; // whether a data race is a fault

    bool operator==(const Rules&) const = default;
};

} // namespace lockstep::race
