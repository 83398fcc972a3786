#pragma once

#include <nlohmann/json.hpp>

#include <ostream>

#include "threads/sweep/host_json.h"

namespace lockstep::cli {

using Json = nlohmann::ordered_json;

// One object on one line. Bytes that are not UTF-8, as in an echoed argument, are replaced.
inline void printJson(const Json& object, std::ostream& out) {
    out << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace lockstep::cli
