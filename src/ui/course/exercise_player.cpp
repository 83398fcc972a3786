#include "ui/course/exercise_player.h"

#include "ui/controls/file_dialog.h"
#include "ui/course/classroom.h"

namespace lockstep::ui {
namespace {

QString termsOf(const course::Exercise& exercise) {
    const QString model = qs(nameOf(exercise.subject.document.rules.model));
    if (exercise.kind == course::Exercise::Kind::Break) {
        const auto fault = exercise.subject.fault;
        if (!fault)
            return ExercisePlayer::tr(
                       "**Goal:** step the actors into any fault, under %1. The search is withheld.")
                .arg(model);
        return ExercisePlayer::tr(
                   "**Goal:** step the actors into the fault %1, under %2. The search is withheld.")
            .arg(qs(nameOf(*fault)), model);
    }
    if (exercise.banned.empty())
        return ExercisePlayer::tr(
                   "**Goal:** no fault in any interleaving under %1. Change only what lies "
                   "between the two `Edit` lines.")
            .arg(model);
    return ExercisePlayer::tr(
               "**Goal:** no fault in any interleaving under %1. Change only what lies "
               "between the two `Edit` lines, and do without `%2`.")
        .arg(model, qs(exercise.banned).join("`, `"));
}

} // namespace

ExercisePlayer::ExercisePlayer(Classroom& room, Editor& editor)
    : QObject(&room), room_(room), editor_(editor) {
    connect(room.stage().stepper(), &Stepper::moved, this, &ExercisePlayer::watchStepper);
    connect(&editor, &Editor::opened, this, [this] {
        const bool taken =
            std::exchange(offered_, {}) == editor_.document().main.text && editor_.path().isEmpty();
        held_ = isFix() && taken ? key() : "";
    });
}

std::string ExercisePlayer::key() const {
    return room_.course().title + "\n" + exercise_->name + "\n" + exercise_->subject.document.main.text;
}

void ExercisePlayer::offer(race::Document document) {
    offered_ = document.main.text;
    editor_.show(std::move(document), true);
}

// A solution is replaced only by another, and work in hand never by the starting code.
void ExercisePlayer::keepWork() {
    const std::string work = editor_.document().main.text;
    if (!editorHasIt() || work == exercise_->subject.document.main.text) return;
    room_.record([&](course::CourseProgress& progress) {
        course::ExerciseProgress& own = progress.exercises[exercise_->name];
        if (!own.solved) own.work = work;
    });
    if (savedWork() == work && room_.keepsProgress()) editor_.countAsKept();
}

std::string ExercisePlayer::savedWork() const {
    const auto& all = room_.progress().exercises;
    return all.contains(exercise_->name) ? all.at(exercise_->name).work : "";
}

void ExercisePlayer::start(const course::Exercise& exercise) {
    exercise_ = &exercise;
    title_ = qs(exercise.title.text);
    task_ = qs(exercise.task);
    terms_ = termsOf(exercise);
    hints_.clear();
    forgetVerdict();
    showWork();
}

void ExercisePlayer::close() {
    job_.abandon();
    keepWork();
    exercise_ = nullptr;
    emit changed();
}

void ExercisePlayer::forgetVerdict() {
    job_.abandon();
    result_ = message_ = debrief_ = {};
    counterexample_.reset();
    judged_.clear();
    emit changed();
}

void ExercisePlayer::showWork() {
    if (!isOpen()) return;
    if (!isFix()) return room_.present(exercise_->subject, true);
    if (editorHasIt()) {
        emit room_.pageWanted(request::ScenariosPage{.edits = true});
        return;
    }
    race::Document document = exercise_->subject.document;
    if (!savedWork().empty()) document.main.text = savedWork();
    offer(std::move(document));
}

void ExercisePlayer::startAgain() {
    if (!isOpen()) return;
    forgetVerdict();
    isFix() ? offer(exercise_->subject.document) : showWork();
}

void ExercisePlayer::takeHint() {
    if (hintsLeft() == 0) return;
    hints_ << qs(exercise_->hints[static_cast<std::size_t>(hints_.size())]);
    room_.record([this](course::CourseProgress& progress) {
        course::ExerciseProgress& own = progress.exercises[exercise_->name];
        if (!own.solved) own.hints = std::max(own.hints, static_cast<int>(hints_.size()));
    });
    emit changed();
}

void ExercisePlayer::watchStepper() {
    if (!isOpen() || isFix() || !room_.stage().withheld()) return;
    const Stepper& stepper = *room_.stage().stepper();
    const std::string schedule = stepper.schedule(stepper.position());
    if (!stepper.faulted() || std::exchange(judged_, schedule) == schedule) return;
    report(judgeSchedule(*exercise_, schedule, {.seconds = 1}), schedule);
}

void ExercisePlayer::check() {
    if (!isFix() || judging()) return;
    forgetVerdict();
    const race::SourceFile source = editor_.document().main;
    const auto work = [exercise = *exercise_, source](race::SearchMonitor& watch) {
        return judgeFix(exercise, source, {.watch = &watch});
    };
    job_.start(
        work, [this, source](const course::Judgement& judgement) { report(judgement, source.text); },
        [this](const QString& why) {
            result_ = qs(nameOf(course::Judgement::Result::Incomplete));
            message_ = why;
            emit changed();
        });
    emit changed();
}

void ExercisePlayer::report(const course::Judgement& judgement, const std::string& work) {
    const bool passed = judgement.result == course::Judgement::Result::Passed;
    result_ = qs(nameOf(judgement.result));
    message_ = qs(judgement.message).section('\n', 0, 0);
    debrief_ = passed ? qs(exercise_->debrief) : "";
    counterexample_ = judgement.counterexample;
    room_.record([&](course::CourseProgress& progress) {
        course::ExerciseProgress& own = progress.exercises[exercise_->name];
        own.attempts += own.solved ? 0 : 1;
        own.solved = own.solved || passed;
        if (passed) own.work = work;
    });
    judged_ = work;
    // The judge knows it for this exercise's text, though the user may have opened it from a file.
    if (isFix() && judgement.result != course::Judgement::Result::Invalid &&
        editor_.document().main.text == work)
        held_ = key();
    keepWork();
    emit changed();
}

void ExercisePlayer::showCounterexample() {
    if (!counterexample_) return;
    course::Subject subject = exercise_->subject;
    subject.document = *counterexample_;
    room_.present(subject);
}

void ExercisePlayer::chooseHandIn() {
    if (isOpen())
        askWhereToSave(tr("Save it to hand in"), qs(exercise_->name), isFix() ? "c" : "lockstep",
                       [this](const QString& path) { handIn(path); });
}

void ExercisePlayer::handIn(const QString& path) {
    if (!isOpen()) return;
    room_.save(path, [this] {
        if (isFix()) return judged_;
        race::Document moment = exercise_->subject.document;
        moment.schedule = judged_;
        return formatDocument(moment);
    });
}

} // namespace lockstep::ui
