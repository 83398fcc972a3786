#pragma once

#include <atomic>
#include <csignal>

namespace lockstep::cli {

// While it lives, Ctrl-C and SIGTERM set a flag instead of ending the process.
class Interrupt {
public:
    Interrupt() : oldInt_(std::signal(SIGINT, handle)), oldTerm_(std::signal(SIGTERM, handle)) {
        requested().store(false);
    }
    ~Interrupt() {
        (void)std::signal(SIGINT, oldInt_);
        (void)std::signal(SIGTERM, oldTerm_);
    }
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;

    static std::atomic<bool>& requested() {
        static std::atomic<bool> flag{false};
        return flag;
    }

private:
    using Handler = void (*)(int);

    static void handle(int /*signal*/) { requested().store(true); }

    Handler oldInt_;
    Handler oldTerm_;
};

} // namespace lockstep::cli
