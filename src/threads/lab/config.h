#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/host.h"
#include "threads/lab/lab.h"

namespace lockstep::threads {

// One choice of variant, threads and settings. Its setters throw InputError, so it is always valid.
struct Config {
    // The lab's defaults, with a thread for each usable CPU and at least two.
    Config(const Lab& ofLab, const Host& host);

    [[nodiscard]] const Lab& lab() const { return *lab_; }
    [[nodiscard]] const std::string& variant() const { return variant_; }
    [[nodiscard]] int variantIndex() const; // its place in Lab::variants
    [[nodiscard]] int threads() const { return threads_; }
    [[nodiscard]] const Values& values() const { return values_; }
    [[nodiscard]] std::int64_t operator[](std::string_view key) const;

    Config& setVariant(std::string_view name);
    Config& setThreads(std::int64_t count);
    Config& set(std::string_view key, std::int64_t value);

    // As the user types them.
    Config& parseThreads(std::string_view text, int most = kMaxThreads);
    Config& parse(std::string_view key, std::string_view text);
    Config& parseAssignment(std::string_view keyEqualsValue);
    Config& parseFlags(const std::optional<std::string>& variantName,
                       const std::optional<std::string>& threadCount,
                       const std::vector<std::string>& assignments);

private:
    const Lab* lab_;
    std::string variant_;
    int threads_;
    Values values_;
};

// "0 to 1000000 ns", or the names of the choices.
std::string describeRange(const Setting& setting);
std::string describeValue(const Setting& setting, std::int64_t value);

} // namespace lockstep::threads
