#pragma once

#include <QtQml/qqmlregistration.h>

#include "course/judge.h"
#include "race/search/budget.h"
#include "ui/controls/job.h"
#include "ui/editor/editor.h"

namespace lockstep::ui {

class Classroom;

// One exercise. A challenge is judged whenever the stepper meets a fault, and a fix when the user asks.
class ExercisePlayer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The classroom has one")
    Q_PROPERTY(bool open READ isOpen NOTIFY changed)
    Q_PROPERTY(bool isFix READ isFix NOTIFY changed)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    Q_PROPERTY(QString task MEMBER task_ NOTIFY changed) // Markdown, as are the hints and the debrief
    Q_PROPERTY(QString terms MEMBER terms_ NOTIFY changed)
    Q_PROPERTY(QList<QString> hints MEMBER hints_ NOTIFY changed) // those that have been asked for
    Q_PROPERTY(int hintsLeft READ hintsLeft NOTIFY changed)
    Q_PROPERTY(bool judging READ judging NOTIFY changed)
    Q_PROPERTY(QString result MEMBER result_ NOTIFY changed) // as `lockstep grade` names it, or ""
    Q_PROPERTY(QString message MEMBER message_ NOTIFY changed)
    Q_PROPERTY(QString debrief MEMBER debrief_ NOTIFY changed)
    Q_PROPERTY(bool hasCounterexample READ hasCounterexample NOTIFY changed)

public:
    ExercisePlayer(Classroom& room, Editor& editor);

    [[nodiscard]] bool isOpen() const { return exercise_ != nullptr; }
    // That of the open exercise's page, from the course's.
    [[nodiscard]] std::string folder() const { return isOpen() ? exercise_->folder : ""; }
    [[nodiscard]] bool isFix() const { return isOpen() && exercise_->kind == course::Exercise::Kind::Fix; }
    [[nodiscard]] int hintsLeft() const {
        return isOpen() ? static_cast<int>(std::ssize(exercise_->hints) - hints_.size()) : 0;
    }
    [[nodiscard]] bool judging() const { return job_.running(); }
    [[nodiscard]] bool hasCounterexample() const { return counterexample_.has_value(); }

    void start(const course::Exercise& exercise);
    void close();
    Q_INVOKABLE void showWork(); // the editor, or the challenge's stepper
    Q_INVOKABLE void startAgain();
    Q_INVOKABLE void takeHint();
    Q_INVOKABLE void check();
    Q_INVOKABLE void cancel() { job_.cancel(); }
    Q_INVOKABLE void showCounterexample();
    Q_INVOKABLE void chooseHandIn();
    Q_INVOKABLE void handIn(const QString& path);

signals:
    void changed();

private:
    [[nodiscard]] std::string key() const;
    [[nodiscard]] bool editorHasIt() const { return isFix() && held_ == key(); }
    void offer(race::Document document);
    void keepWork();
    [[nodiscard]] std::string savedWork() const;
    void watchStepper();
    void report(const course::Judgement& judgement, const std::string& work);
    void forgetVerdict();

    Classroom& room_;
    Editor& editor_;
    const course::Exercise* exercise_ = nullptr;
    QString title_, task_, terms_, result_, message_, debrief_;
    QList<QString> hints_;
    std::optional<race::Document> counterexample_;
    std::string judged_;  // the last schedule or source
    std::string held_;    // the key() of the exercise that the editor has open
    std::string offered_; // the text that it was last given, which the user may yet turn down
    Job<race::SearchMonitor> job_;
};

} // namespace lockstep::ui
