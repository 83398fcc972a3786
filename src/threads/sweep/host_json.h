#pragma once

#include <nlohmann/json.hpp>

#include "host/host.h"

namespace lockstep::threads {

// As `lockstep host --json` prints it.
nlohmann::ordered_json toJson(const Host& host);

} // namespace lockstep::threads
