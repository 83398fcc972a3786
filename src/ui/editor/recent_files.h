#pragma once

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <filesystem>

#include "base/input_error.h"
#include "base/log.h"
#include "base/state_folder.h"

namespace lockstep::ui {

// The files opened or saved last, the latest first. With an empty folder they are kept in memory only.
class RecentFiles {
public:
    explicit RecentFiles(const std::filesystem::path& folder)
        : file_(folder.empty() ? folder : folder / "recent.json") {
        load();
    }

    [[nodiscard]] const QStringList& paths() const { return paths_; }

    void add(const QString& path) {
        load(); // another instance may have added some
        paths_.removeAll(path);
        paths_.prepend(path);
        store();
    }

    void remove(const QString& path) {
        load();
        if (paths_.removeAll(path) > 0) store();
    }

private:
    static constexpr int kVersion = 1;
    static constexpr int kMost = 8;

    void load() {
        QFile file(file_);
        if (file_.empty() || !file.open(QIODevice::ReadOnly)) return;
        const QJsonObject fields = QJsonDocument::fromJson(file.read(1'000'000)).object();
        if (fields["version"].toInt() > kVersion) file_.clear(); // a newer Lockstep's, to be left alone
        if (fields["version"] == kVersion) paths_ = fields["files"].toVariant().toStringList().mid(0, kMost);
    }

    void store() {
        paths_ = paths_.mid(0, kMost);
        if (file_.empty()) return;
        const QJsonObject fields{{"version", kVersion}, {"files", QJsonArray::fromStringList(paths_)}};
        try {
            saveState(file_, QJsonDocument(fields).toJson().toStdString());
        } catch (const InputError& error) {
            log::warn(error.what());
            file_.clear();
        }
    }

    std::filesystem::path file_;
    QStringList paths_;
};

} // namespace lockstep::ui
