#pragma once

#include <unistd.h>

#include <condition_variable>
#include <functional>
#include <iostream>
#include <thread>

#include "base/printable.h"

namespace lockstep::cli {

// While it lives, keeps a line of progress up to date on standard error, if that is a terminal.
class Progress {
public:
    explicit Progress(std::function<std::string()> line) {
        if (isatty(STDERR_FILENO) == 0) return;
        thread_ = std::jthread([line = std::move(line)](const std::stop_token& stop) {
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any never;
            const char* erase = "";
            while (!never.wait_for(lock, stop, std::chrono::milliseconds(500),
                                   [&] { return stop.stop_requested(); })) {
                erase = "\r\033[K";
                std::cerr << erase << printable(line()) << std::flush;
            }
            std::cerr << erase << std::flush;
        });
    }

private:
    std::jthread thread_;
};

} // namespace lockstep::cli
