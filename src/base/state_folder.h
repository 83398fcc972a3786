#pragma once

#include <filesystem>
#include <string_view>

// The folders in which Lockstep keeps its log, a student's progress and unsaved text.
namespace lockstep {

// Creates the folder if need be, and shuts other users out of it. A failure shows when a file is saved there.
void makePrivateFolder(const std::filesystem::path& folder);

// saveAtomically, in a private folder. Throws InputError.
void saveState(const std::filesystem::path& file, std::string_view bytes);

// While it lives, no other Lockstep has the lock on this folder. It does nothing where locks do not work.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

} // namespace lockstep
