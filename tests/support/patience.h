#pragma once

#include <QtGlobal>

#include <chrono>
#include <source_location>
#include <thread>

namespace lockstep::test {

// Long enough for a sanitizer on a busy machine. Only a test that hangs ever waits this long.
constexpr std::chrono::seconds kWaitLimit{120};

// Takes steps until the condition holds. If it never does, the test ends and names the line that waited.
inline void repeatUntil(auto condition, auto step,
                        std::source_location caller = std::source_location::current()) {
    const auto deadline = std::chrono::steady_clock::now() + kWaitLimit;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            qFatal("%s:%u: gave up waiting", caller.file_name(), caller.line());
        step();
    }
}

// Waits for free-running threads to get somewhere.
inline void waitUntil(auto condition, std::source_location caller = std::source_location::current()) {
    repeatUntil(condition, [] { std::this_thread::sleep_for(std::chrono::microseconds(200)); }, caller);
}

} // namespace lockstep::test
