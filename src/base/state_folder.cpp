#include "base/state_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text_file.h"

namespace lockstep {

void makePrivateFolder(const std::filesystem::path& folder) {
    using std::filesystem::perms;
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    std::filesystem::permissions(folder, perms::group_all | perms::others_all,
                                 std::filesystem::perm_options::remove, failure);
}

void saveState(const std::filesystem::path& file, std::string_view bytes) {
    makePrivateFolder(file.parent_path());
    saveAtomically(file, bytes);
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (descriptor_ >= 0) ::flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

} // namespace lockstep
