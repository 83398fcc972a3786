#pragma once

#include "threads/lab/script.h"

namespace lockstep::threads {

// In both, the collector destroys a credential that lookups have found but not yet counted.
enum class CredRace : std::uint8_t {
    OneLookup,  // breaks v1, and v2 by its stale pointer
    TwoLookups, // Trond Myklebust's: breaks v2-null too
};

// That interleaving for the variant of `config`, on two threads and one user.
Script raceScript(Config config, CredRace race);

// The shorter one if that is enough to break the variant, and otherwise Trond's.
Script raceScript(const Config& config);

} // namespace lockstep::threads
