#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "base/transition.h"

namespace lockstep::threads {

// The data that RCU protects. The fields are plain on purpose: ThreadSanitizer then checks that every
// read is ordered before the free.
struct alignas(kCacheLine) Version {
    static constexpr std::int64_t kPoison = -1;
    static constexpr std::int64_t kBytes = 1024;

    std::int64_t number = kPoison;
    alignas(kCacheLine) std::array<std::byte, kBytes - kCacheLine> payload{};
};
static_assert(sizeof(Version) == Version::kBytes);

// The updater's allocator. Freed versions are poisoned but stay mapped, so a premature free is a broken
// invariant and not a crash. It has a ceiling, so that a stalled grace period cannot take the machine.
class VersionPool {
public:
    static constexpr std::size_t kMostVersions = 32768;

    [[nodiscard]] bool hasRoom() const { return !free_.empty() || all_.size() < kMostVersions; }

    Version* allocate(std::int64_t number) {
        Version* version = nullptr;
        if (free_.empty()) {
            version = &all_.emplace_back();
        } else {
            version = free_.front();
            free_.pop_front();
        }
        version->number = number;
        return version;
    }

    void free(Version* version) {
        version->number = Version::kPoison;
        free_.push_back(version);
    }

private:
    std::deque<Version> all_;
    std::deque<Version*> free_;
};

} // namespace lockstep::threads
