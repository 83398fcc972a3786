#include "base/text_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <QFile>
#include <QSaveFile>
#include <QStringEncoder>
#include <QTextStream>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>

#include "base/input_error.h"
#include "base/text.h"
#include "base/units.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr qint64 kPiece = 16384; // few enough characters to stay in the cache

[[noreturn]] void failTo(std::string_view verb, const fs::path& path, const std::string& cause) {
    throw InputError(fmt::format("Could not {} '{}': {}.", verb, path.string(), cause));
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

// A save that is killed can leave its temporary file, NAME.XXXXXX. So that a user's a.c.backup is never taken
// for one, it has the sticky bit, which means nothing else on a file. Its lock shows that it is still in use.
void markAsUnfinished(int descriptor) {
    struct stat status{};
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0 && ::fstat(descriptor, &status) == 0)
        ::fchmod(descriptor, status.st_mode | S_ISVTX);
}

bool isLeftByKilledSave(const fs::path& file) {
    const std::string name = file.filename();
    if (name.starts_with(".lockstep-") && name.ends_with(".tmp")) { // Lockstep 0.1 named it after its process
        int process = 0;
        std::from_chars(name.data() + name.find('-') + 1, name.data() + name.size(), process);
        return process > 0 && ::kill(process, 0) != 0 && errno == ESRCH;
    }
    struct stat status{};
    if (file.extension().native().size() != sizeof "XXXXXX" || ::lstat(file.c_str(), &status) != 0 ||
        !S_ISREG(status.st_mode) || (status.st_mode & S_ISVTX) == 0)
        return false;
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const bool abandoned = ::flock(descriptor, LOCK_SH | LOCK_NB) == 0;
    if (descriptor >= 0) ::close(descriptor);
    return abandoned;
}

void clearKilledSaves(const fs::path& folder) {
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
        if (isLeftByKilledSave(entry->path())) ::unlink(entry->path().c_str());
    }
}

} // namespace

Text textFrom(std::string_view bytes, std::string_view name) {
    QTextStream stream(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    QString piece = stream.read(kPiece); // and only now is the encoding known
    QStringEncoder encode(stream.encoding());
    QStringEncoder toUtf8(QStringEncoder::Utf8);
    const auto takeFromBytes = [&bytes](const QByteArray& start) {
        const bool same = QByteArrayView(bytes).startsWith(start);
        if (same) bytes.remove_prefix(static_cast<std::size_t>(start.size()));
        return same;
    };
    takeFromBytes(encode(u"\ufeff"));

    Text result;
    result.utf8.reserve(bytes.size());
    // The stream does not say whether it understood every byte. It did if the text gives them back.
    bool understood = true;
    for (; !piece.isEmpty(); piece = stream.read(kPiece)) {
        const QByteArray utf8 = toUtf8(piece);
        understood =
            understood && takeFromBytes(stream.encoding() == QStringConverter::Utf8 ? utf8 : encode(piece));
        result.utf8.append(utf8.constData(), static_cast<std::size_t>(utf8.size()));
    }
    if (result.utf8.find('\0') != std::string::npos)
        throw InputError(fmt::format("'{}' is not a text file. If it is UTF-16, save it as UTF-8.", name));
    result.utf8 = withUnixLineEnds(std::move(result.utf8));
    if (!understood || !bytes.empty() || toUtf8.hasError())
        result.warning = fmt::format(
            "'{}' has bytes that are not UTF-8. Its encoding cannot be known, so they "
            "are read as \ufffd. Save it as UTF-8 in the program that wrote it.",
            name);
    return result;
}

std::string readFile(const fs::path& path, std::size_t mostBytes) {
    // By descriptor, since Qt takes every name to be UTF-8, and one that begins with a colon to be a
    // resource.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    QFile file;
    if (descriptor < 0 ||
        !file.open(descriptor, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        failTo("read", path, lastSystemError());
    std::error_code sizeless; // as a pipe is
    const std::uintmax_t size = fs::file_size(path, sizeless);
    const bool tooLong = size > mostBytes && !sizeless;
    std::string bytes;
    if (!sizeless && !tooLong) bytes.reserve(size);
    for (QByteArray piece;
         !tooLong && bytes.size() <= mostBytes && !(piece = file.read(4 * kPiece)).isEmpty();)
        bytes.append(piece.constData(), static_cast<std::size_t>(piece.size()));
    if (file.error() != QFile::NoError) failTo("read", path, file.errorString().toStdString());
    if (tooLong || bytes.size() > mostBytes)
        throw InputError(fmt::format("'{}' is too large: the limit is {}.", path.string(),
                                     formatBytes(static_cast<double>(mostBytes))));
    return bytes;
}

Text readText(const fs::path& path, std::size_t mostBytes) {
    return textFrom(readFile(path, mostBytes), path.native());
}

fs::path fileInFolder(const fs::path& folder, const std::string& path, std::string_view owner) {
    std::error_code failure;
    const fs::path root = fs::canonical(folder.empty() ? "." : folder, failure);
    fs::path file = fs::canonical(root / path, failure);
    if (failure) throw InputError(fmt::format("There is no file '{}' in the {}'s folder.", path, owner));
    if (std::ranges::mismatch(root, file).in1 != root.end())
        throw InputError(
            fmt::format("'{}' is a link out of the {}'s folder. Copy the file in.", path, owner));
    if (!fs::is_regular_file(file, failure)) throw InputError("'" + path + "' is not a plain file.");
    return file;
}

void checkSaveName(const fs::path& path) {
    std::error_code missing;
    if (const fs::file_status old = fs::status(path, missing); fs::exists(old) && !fs::is_regular_file(old))
        throw InputError("'" + path.string() + "' is not a plain file.");
    // Qt would save under another name.
    const fs::path target = fs::weakly_canonical(fs::path(".") / path, missing);
    if (QFile::encodeName(QFile::decodeName(target.c_str())) != target.c_str())
        failTo("save", path, "its name or its folder's is not UTF-8");
}

void saveAtomically(const fs::path& path, std::string_view bytes) {
    checkSaveName(path);
    QSaveFile file(QFile::decodeName((fs::path(".") / path).c_str()));
    // Written through and synced here, because commit() overlooks a disk that turns out to be full.
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        failTo("save", path, file.errorString().toStdString());
    markAsUnfinished(file.handle());
    if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || ::fsync(file.handle()) != 0)
        failTo("save", path, lastSystemError());
    if (!file.commit()) failTo("save", path, file.errorString().toStdString());
    std::error_code ignored;
    fs::permissions(path, fs::perms::sticky_bit, fs::perm_options::remove, ignored);
    clearKilledSaves(fs::canonical(path, ignored).parent_path());
}

} // namespace lockstep
