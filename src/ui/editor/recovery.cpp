#include "ui/editor/recovery.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include "base/log.h"
#include "base/state_folder.h"
#include "base/text_file.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;
constexpr std::size_t kMostBytes = std::size_t{32} * 1024 * 1024;

std::string formatDraft(Draft draft) {
    QJsonObject originals;
    for (const auto& [file, text] : draft.originals) originals[qs(file)] = qs(text);
    // Without its folder the document takes in no includes but the edited ones.
    const fs::path folder = std::exchange(draft.document.folder, std::nullopt).value_or("");
    const QJsonObject fields{
        {"version", kVersion},           {"path", qs(draft.path.string())},
        {"folder", qs(folder.string())}, {"fingerprint", qs(draft.fingerprint)},
        {"originals", originals},        {"document", qs(race::formatDocument(draft.document))}};
    return QJsonDocument(fields).toJson().toStdString();
}

Draft readDraft(const fs::path& file) {
    const QJsonObject fields =
        QJsonDocument::fromJson(QByteArray::fromStdString(readFile(file, kMostBytes))).object();
    if (fields["version"] != kVersion)
        throw InputError("'" + file.string() + "' is damaged, or from a newer Lockstep.");
    const auto text = [&fields](const char* key) { return fields[key].toString().toStdString(); };
    Draft draft{race::parseDocument(text("document"), file), text("path"), text("fingerprint")};
    if (!text("folder").empty()) draft.document.folder = text("folder");
    const QJsonObject originals = fields["originals"].toObject();
    for (const QString& name : originals.keys())
        draft.originals[name.toStdString()] = originals[name].toString().toStdString();
    return draft;
}

} // namespace

// The right to one recovery file. The lock is on a second file, since saving replaces the first.
class Recovery::Claim {
public:
    explicit Claim(fs::path path)
        : file(std::move(path)),
          lock_(fs::path(file).replace_extension(".lock")),
          descriptor_(::open(lock_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
          held_(descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {}
    ~Claim() {
        if (descriptor_ >= 0) ::close(descriptor_);
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

    [[nodiscard]] bool held() const { return held_; }

    void removeFiles() {
        ::unlink(file.c_str());
        ::unlink(lock_.c_str());
    }

    const fs::path file;

private:
    fs::path lock_;
    int descriptor_;
    bool held_;
};

Recovery::Recovery(fs::path folder, std::function<void(const QString&)> report)
    : folder_(std::move(folder)), report_(std::move(report)) {
    if (!folder_.empty()) findOrphan();
}

Recovery::~Recovery() = default;

void Recovery::keep(Draft draft) {
    if (folder_.empty()) return;
    const auto write = [this, kept = std::move(draft)] {
        if (!own_ || !own_->held()) {
            makePrivateFolder(folder_);
            own_ = std::make_unique<Claim>(
                folder_ / (QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".json"));
        }
        saveAtomically(own_->file, formatDraft(kept));
    };
    writer_.enqueue(write, report_);
}

void Recovery::clear() {
    if (folder_.empty()) return;
    const auto remove = [this] {
        if (own_) own_->removeFiles();
        own_.reset();
    };
    writer_.enqueue(remove, report_);
}

Draft Recovery::adoptOrphan() {
    clear();
    writer_.finish();
    own_ = std::move(offered_);
    return std::exchange(orphan_, std::nullopt).value().draft;
}

void Recovery::discardOrphan() {
    if (!offered_) return;
    offered_->removeFiles();
    releaseOrphan();
}

void Recovery::releaseOrphan() {
    offered_.reset();
    orphan_.reset();
}

void Recovery::findOrphan() {
    // A lock with no file is left by an instance that was killed in its first save.
    for (const QFileInfo& entry : QDir(folder_).entryInfoList({"*.lock"}, QDir::Files)) {
        Claim claim(entry.filesystemFilePath().replace_extension(".json"));
        if (claim.held() && !QFileInfo(claim.file).exists()) claim.removeFiles();
    }
    for (const QFileInfo& entry : QDir(folder_).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto claim = std::make_unique<Claim>(entry.filesystemFilePath());
        if (!claim->held()) continue;
        try {
            orphan_ = Orphan{readDraft(claim->file), entry.lastModified()};
            offered_ = std::move(claim);
            return;
        } catch (const InputError& error) {
            log::debug(std::string("A recovery file is left alone: ") + error.what());
        }
    }
}

} // namespace lockstep::ui
