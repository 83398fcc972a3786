#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include <functional>
#include <vector>

namespace lockstep::ui {

// What a ThemedDialog is to ask, and what each answer does. A new question cancels an open one.
class Question : public QObject {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(bool open READ open NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString text READ text NOTIFY changed)
    Q_PROPERTY(QList<QString> answers READ answers NOTIFY changed)

public:
    struct Answer {
        QString label;
        std::function<void()> act; // may be empty
    };

    using QObject::QObject;

    [[nodiscard]] bool open() const { return !answers_.empty(); }
    [[nodiscard]] QString title() const { return title_; }
    [[nodiscard]] QString text() const { return text_; }
    [[nodiscard]] QList<QString> answers() const {
        QList<QString> labels;
        for (const Answer& each : answers_) labels.append(each.label);
        return labels;
    }

    // The first answer is the default, and the last must do no harm.
    void ask(const QString& title, const QString& text, std::vector<Answer> answers) {
        title_ = title;
        text_ = text;
        answers_ = std::move(answers);
        emit changed();
    }

    Q_INVOKABLE void answer(int index) {
        if (index < 0 || index >= std::ssize(answers_)) return;
        const Answer given = answers_[static_cast<std::size_t>(index)];
        ask({}, {}, {});
        if (given.act) given.act();
    }

signals:
    void changed();

private:
    QString title_, text_;
    std::vector<Answer> answers_;
};

} // namespace lockstep::ui
