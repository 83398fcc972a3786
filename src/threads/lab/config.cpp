#include "threads/lab/config.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/input_error.h"
#include "base/text.h"

namespace lockstep::threads {
namespace {

std::optional<std::int64_t> wholeNumber(std::string_view text) {
    text = trim(text);
    std::int64_t value = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    if (error != std::errc{} || end != last) return std::nullopt;
    return value;
}

[[noreturn]] void rejectValue(const Setting& setting, std::string_view text) {
    throw InputError(fmt::format(
        "{} cannot be '{}'. {} {}.", setting.key, text,
        setting.choices.empty() ? "Give a whole number from" : "Choose from:", describeRange(setting)));
}

[[noreturn]] void rejectThreads(std::string_view text, int most) {
    throw InputError(fmt::format("threads cannot be '{}'. Give a whole number from 1 to {}.", text, most));
}

} // namespace

Config::Config(const Lab& ofLab, const Host& host)
    : lab_(&ofLab), variant_(ofLab.defaultVariant), threads_(std::clamp(host.usableCpus(), 2, kMaxThreads)) {
    for (const Setting& setting : ofLab.settings) values_[setting.key] = setting.fallback;
}

int Config::variantIndex() const {
    return static_cast<int>(&lab_->variant(variant_) - lab_->variants.data());
}

std::int64_t Config::operator[](std::string_view key) const {
    return values_.at(lab_->setting(key).key);
}

Config& Config::setVariant(std::string_view name) {
    variant_ = lab_->variant(name).name;
    return *this;
}

Config& Config::setThreads(std::int64_t count) {
    if (count < 1 || count > kMaxThreads) rejectThreads(std::to_string(count), kMaxThreads);
    threads_ = static_cast<int>(count);
    return *this;
}

Config& Config::set(std::string_view key, std::int64_t value) {
    const Setting& setting = lab_->setting(key);
    if (value < setting.min || value > setting.max) rejectValue(setting, std::to_string(value));
    values_[setting.key] = value;
    return *this;
}

Config& Config::parseThreads(std::string_view text, int most) {
    const auto count = wholeNumber(text);
    if (!count || *count < 1 || *count > most) rejectThreads(text, most);
    return setThreads(*count);
}

Config& Config::parse(std::string_view key, std::string_view text) {
    const Setting& setting = lab_->setting(key);
    const auto choice = std::ranges::find(setting.choices, trim(text));
    if (choice != setting.choices.end()) return set(key, choice - setting.choices.begin());
    const auto value = wholeNumber(text);
    if (!value) rejectValue(setting, text);
    return set(key, *value);
}

Config& Config::parseAssignment(std::string_view keyEqualsValue) {
    const auto equals = keyEqualsValue.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(fmt::format("'{}' is not KEY=VALUE. The settings of the {} lab are: {}.",
                                     keyEqualsValue, lab_->name, listOf(lab_->settings, &Setting::key)));
    }
    return parse(trim(keyEqualsValue.substr(0, equals)), keyEqualsValue.substr(equals + 1));
}

Config& Config::parseFlags(const std::optional<std::string>& variantName,
                           const std::optional<std::string>& threadCount,
                           const std::vector<std::string>& assignments) {
    if (variantName) setVariant(*variantName);
    if (threadCount) parseThreads(*threadCount);
    for (const std::string& assignment : assignments) parseAssignment(assignment);
    return *this;
}

std::string describeRange(const Setting& setting) {
    if (!setting.choices.empty()) return listOf(setting.choices);
    const std::string_view unit = unitName(setting.unit);
    const bool spaced = !unit.empty() && setting.unit != Unit::PerSecond;
    return fmt::format("{} to {}{}{}", setting.min, setting.max, spaced ? " " : "", unit);
}

std::string describeValue(const Setting& setting, std::int64_t value) {
    return setting.choices.empty() ? std::to_string(value)
                                   : setting.choices.at(static_cast<std::size_t>(value));
}

} // namespace lockstep::threads
