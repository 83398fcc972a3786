#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <mutex>

#include "base/environment.h"
#include "base/printable.h"
#include "base/state_folder.h"

namespace lockstep::log {
namespace {

constexpr std::size_t kFileBytes = std::size_t{1} << 20;
constexpr std::size_t kOldFiles = 3;

spdlog::sink_ptr console(bool verbose) {
    auto sink = std::make_shared<spdlog::sinks::stderr_color_sink_mt>();
    sink->set_pattern("lockstep: %^%l%$: %v");
    sink->set_level(verbose ? spdlog::level::debug : spdlog::level::info);
    return sink;
}

spdlog::logger& logger() {
    static spdlog::logger instance("lockstep", console(false));
    return instance;
}

} // namespace

std::filesystem::path defaultFile() {
    std::filesystem::path state = environment("XDG_STATE_HOME");
    if (!state.is_absolute()) {
        const std::filesystem::path home = environment("HOME");
        if (home.empty()) return {};
        state = home / ".local" / "state";
    }
    return state / "lockstep" / "lockstep.log";
}

void open(const std::filesystem::path& file, bool verbose) {
    logger().set_level(spdlog::level::debug);
    logger().flush_on(spdlog::level::debug);
    logger().sinks() = {console(verbose)};
    if (file.empty()) return;
    // The console's sink, by itself, because the logger would try the file again.
    const auto giveUp = [screen = logger().sinks().front()](const std::string& why) {
        static std::once_flag once;
        const std::string message = printable("going on without a log file: " + why);
        std::call_once(once, [&] { screen->log({"lockstep", spdlog::level::warn, message}); });
    };
    logger().set_error_handler(giveUp);
    makePrivateFolder(file.parent_path());
    try {
        auto sink = std::make_shared<spdlog::sinks::rotating_file_sink_mt>(file, kFileBytes, kOldFiles);
        sink->set_pattern("%Y-%m-%d %T.%e [%P] %l: %v");
        logger().sinks().push_back(sink);
    } catch (const spdlog::spdlog_ex& failure) {
        giveUp(failure.what());
    }
}

void debug(std::string_view message) {
    logger().debug(printable(message));
}

void info(std::string_view message) {
    logger().info(printable(message));
}

void warn(std::string_view message) {
    logger().warn(printable(message));
}

void error(std::string_view message) {
    logger().error(printable(message));
}

} // namespace lockstep::log
