#pragma once

#include <QDateTime>

#include <functional>
#include <memory>
#include <optional>

#include "ui/controls/job.h"
#include "ui/editor/draft.h"

namespace lockstep::ui {

// Keeps unsaved text on disk, and finds what a dead instance left there. An instance holds a lock beside its
// file, which the kernel lets go however the process ends.
class Recovery {
public:
    struct Orphan {
        Draft draft;
        QDateTime written;
    };

    // With an empty folder it does nothing. `report` gets each write's failure, or "".
    Recovery(std::filesystem::path folder, std::function<void(const QString&)> report);
    ~Recovery();
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;

    // These take effect in order, on a thread of their own, since a write waits for the disk.
    void keep(Draft draft);
    void clear();

    // The latest that no other instance owns or is offering.
    [[nodiscard]] const std::optional<Orphan>& orphan() const { return orphan_; }
    // Its file becomes this instance's own, so the text is on disk throughout.
    Draft adoptOrphan();
    // Any other waits for another start, so that a double click cannot delete two.
    void discardOrphan();
    // Leaves it for another start.
    void releaseOrphan();

private:
    class Claim;

    void findOrphan();

    std::filesystem::path folder_;
    std::function<void(const QString&)> report_;
    std::unique_ptr<Claim> own_; // the writer's
    std::unique_ptr<Claim> offered_;
    std::optional<Orphan> orphan_;
    Job<> writer_;
};

} // namespace lockstep::ui
