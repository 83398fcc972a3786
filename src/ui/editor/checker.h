#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "race/compiler/compile.h"
#include "ui/controls/job.h"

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
    explicit Checker(QObject* parent) : QObject(parent) {}

    [[nodiscard]] bool current() const { return current_; }
    [[nodiscard]] QString error() const { return finding_.error; }
    [[nodiscard]] QString warning() const { return finding_.warning; }
    [[nodiscard]] QString file() const { return finding_.file; }
    [[nodiscard]] int line() const { return finding_.at.line; }
    [[nodiscard]] int column() const { return finding_.at.column; }
    [[nodiscard]] int length() const { return finding_.at.length; }
    [[nodiscard]] int mainLine() const { return finding_.mainLine; }

    // Drops any finding that is on its way.
    void outdate() {
        job_.abandon();
        if (std::exchange(current_, false)) emit changed();
    }

    void forget() {
        job_.abandon();
        adopt({});
    }

    void check(const race::Sources& sources, const race::Defines& defines) {
        outdate();
        job_.start([sources, defines](const CancelFlag&) { return findingFor(sources, defines); },
                   [this](const Finding& found) { adopt(found); },
                   [this](const QString& why) { adopt({.error = why}); });
    }

signals:
    void changed();

private:
    struct Finding {
        QString error, warning, file;
        race::Position at;
        int mainLine = 0;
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
        }
    }

    void adopt(const Finding& found) {
        finding_ = found;
        current_ = true;
        emit changed();
    }

    Finding finding_;
    bool current_ = true;
    Job<> job_;
};

} // namespace lockstep::ui
