#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QThreadPool>

#include "race/compiler/compile.h"

namespace lockstep::ui {

// Compiles the text as it is typed, off the window's thread, and holds the latest finding.
class Checker : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An Editor has one")
    Q_PROPERTY(bool current READ current NOTIFY changed) // false from an edit until its finding arrives
    Q_PROPERTY(QString error READ error NOTIFY changed)
    Q_PROPERTY(QString warning READ warning NOTIFY changed)
    Q_PROPERTY(QString file READ file NOTIFY changed) // the include that has the error, or ""
    Q_PROPERTY(int line READ line NOTIFY changed)     // 0 if the error has no place
    Q_PROPERTY(int column READ column NOTIFY changed)
    Q_PROPERTY(int length READ length NOTIFY changed)
    Q_PROPERTY(int mainLine READ mainLine NOTIFY changed)

public:
    explicit Checker(QObject* parent) : QObject(parent) { worker_.setMaxThreadCount(1); }

    [[nodiscard]] bool current() const { return finding_.serial == serial_; }
    [[nodiscard]] QString error() const { return finding_.error; }
    [[nodiscard]] QString warning() const { return finding_.warning; }
    [[nodiscard]] QString file() const { return finding_.file; }
    [[nodiscard]] int line() const { return finding_.at.line; }
    [[nodiscard]] int column() const { return finding_.at.column; }
    [[nodiscard]] int length() const { return finding_.at.length; }
    [[nodiscard]] int mainLine() const { return finding_.mainLine; }

    // Drops any finding that is on its way.
    void outdate() {
        const bool wasCurrent = current();
        ++serial_;
        worker_.clear();
        if (wasCurrent) emit changed();
    }

    void forget() {
        finding_ = {.serial = ++serial_};
        emit changed();
    }

    void check(const race::Sources& sources, const race::Defines& defines) {
        outdate();
        worker_.start([this, sources, defines, serial = serial_] {
            Finding found = findingFor(sources, defines);
            found.serial = serial;
            QMetaObject::invokeMethod(this, [this, found] {
                if (found.serial != serial_) return;
                finding_ = found;
                emit changed();
            });
        });
    }

signals:
    void changed();

private:
    struct Finding {
        QString error, warning, file;
        race::Position at;
        int mainLine = 0;
        std::uint64_t serial = 0;
    };

    static Finding findingFor(const race::Sources& sources, const race::Defines& defines) {
        try {
            const auto program = race::compile(sources, defines);
            return {.warning = QString::fromStdString(program->warnings.empty() ? "" : program->warnings[0])};
        } catch (const race::SourceError& error) {
            return {.error = QString::fromStdString(error.message),
                    .file = QString::fromStdString(error.at.file == 0 ? "" : error.file),
                    .at = error.at,
                    .mainLine = error.mainLine};
        } catch (const std::exception& error) {
            return {.error = error.what()};
        }
    }

    Finding finding_;
    std::uint64_t serial_ = 0;
    QThreadPool worker_; // last, so that it has finished before the rest goes
};

} // namespace lockstep::ui
