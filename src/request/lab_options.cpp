#include "request/lab_options.h"

#include "threads/labs/labs.h"

namespace lockstep::request {

Options LabOptions::declare() {
    return {{"--variant", "NAME", "One of the lab's variants; see 'lockstep labs'", &variant, anyVariant()},
            {"--threads", "N", "How many threads; in the rcu lab, readers", &threads},
            declareSettings(settings)};
}

Option declareLab(std::optional<std::string>& name) {
    const Words labs = namesIn(threads::allLabs(), &threads::Lab::name);
    return {"LAB", "", threads::listOf(labs), &name, oneOf(labs)};
}

Option declareSettings(Words& settings) {
    const auto keys = [](const threads::Lab& lab) {
        return namesIn(lab.settings, [](const threads::Setting& setting) { return setting.key + "="; });
    };
    return {"--set", "KEY=VALUE", "Change a setting; may be repeated", &settings, {.inLab = keys}};
}

Choices anyVariant() {
    return {.inLab = [](const threads::Lab& lab) { return namesIn(lab.variants, &threads::Variant::name); }};
}

} // namespace lockstep::request
