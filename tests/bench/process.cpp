#include "process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

namespace lockstep::bench {

Process::Process(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);

    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index) pointers[index] = arguments[index].data();
    const int failure = posix_spawn(&pid_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    output_ = ends[0];
    if (failure != 0) throw std::runtime_error("cannot start " + arguments[0]);
}

Process::~Process() {
    if (pid_ > 0 && kill(pid_, SIGTERM) == 0) waitpid(pid_, nullptr, 0);
    close(output_);
}

Process::Ended Process::finish() {
    std::string output;
    std::array<char, 4096> chunk{};
    for (ssize_t got = 0; (got = read(output_, chunk.data(), chunk.size())) > 0;)
        output.append(chunk.data(), static_cast<std::size_t>(got));
    rusage usage{};
    wait4(std::exchange(pid_, 0), nullptr, 0, &usage);
    return {output, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

std::string Process::awaitLine(const std::string& text) const {
    std::string line;
    std::string previous;
    for (char next = 0; read(output_, &next, 1) == 1;) {
        if (next != '\n') {
            line += next;
        } else if (line.find(text) != std::string::npos) {
            return line;
        } else {
            previous = std::move(line);
            line.clear();
        }
    }
    throw std::runtime_error("the program ended without printing '" + text + "': " + previous);
}

double Process::cpuSeconds(bool withWorkers) const {
    double total = 0;
    for (const auto& task : std::filesystem::directory_iterator("/proc/" + std::to_string(pid_) + "/task")) {
        std::string name;
        double nanoseconds = 0;
        std::ifstream(task.path() / "comm") >> name;
        std::ifstream(task.path() / "schedstat") >> nanoseconds;
        if (withWorkers || name != "worker") total += nanoseconds / 1e9;
    }
    return total;
}

double Process::peakMegabytes() const {
    std::ifstream status("/proc/" + std::to_string(pid_) + "/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

} // namespace lockstep::bench
