#include "base/text_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "base/input_error.h"
#include "base/units.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

[[noreturn]] void fail(const std::string& verb, const fs::path& path, int error) {
    throw InputError("Could not " + verb + " '" + path.string() +
                     "': " + std::generic_category().message(error) + ".");
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

} // namespace

std::string readFile(const fs::path& path, std::size_t mostBytes) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.get() < 0) fail("read", path, errno);
    std::string bytes;
    std::array<char, 16384> block{};
    while (bytes.size() <= mostBytes) {
        const ssize_t got = ::read(file.get(), block.data(), block.size());
        if (got == 0) return bytes;
        if (got < 0 && errno != EINTR) fail("read", path, errno);
        if (got > 0) bytes.append(block.data(), static_cast<std::size_t>(got));
    }
    throw InputError("'" + path.string() + "' is too large: the limit is " +
                     formatBytes(static_cast<double>(mostBytes)) + ".");
}

void saveAtomically(const fs::path& path, std::string_view bytes) {
    // Renaming over a symbolic link would replace the link, not the file that the user means.
    std::error_code unresolved;
    fs::path target = fs::weakly_canonical(path, unresolved);
    if (unresolved) target = path;

    struct stat old{};
    const bool exists = ::stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) throw InputError("'" + path.string() + "' is not a plain file.");
    if (exists && ::access(target.c_str(), W_OK) != 0) fail("save", path, errno);

    static std::atomic<int> serial{0};
    const fs::path draft = target.parent_path() / (".lockstep-" + std::to_string(::getpid()) + "-" +
                                                   std::to_string(++serial) + ".tmp");
    const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.get() < 0) fail("save", path, errno);
    if (exists) ::fchmod(file.get(), old.st_mode & 0777U);
    if (!writeAll(file.get(), bytes) || ::fsync(file.get()) != 0 ||
        ::rename(draft.c_str(), target.c_str()) != 0) {
        const int error = errno;
        ::unlink(draft.c_str());
        fail("save", path, error);
    }
}

} // namespace lockstep
