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
    connect(&editor, &Editor::changed, this, &ExercisePlayer::watchEditor, Qt::QueuedConnection);
    connect(&editor, &Editor::aboutToDropText, this, &ExercisePlayer::keepWork);
    keepSoon_.setSingleShot(true);
    keepSoon_.setInterval(std::chrono::seconds(1));
    connect(&keepSoon_, &QTimer::timeout, this, &ExercisePlayer::keepWork);
}

std::string ExercisePlayer::key() const {
    return room_.course().title + "\n" + exercise_->name + "\n" + exercise_->subject.document.main.text;
}

course::ExerciseProgress ExercisePlayer::saved() const {
    const auto& all = room_.progress().exercises;
    return all.contains(exercise_->name) ? all.at(exercise_->name) : course::ExerciseProgress{};
}

bool ExercisePlayer::leftSolution() const {
    return isOpen() && !saved().solution.empty() && saved().solution != work_;
}

void ExercisePlayer::watchEditor() {
    if (!editorHasIt()) return;
    const std::string& text = editor_.document().main.text;
    noteWork(text == exercise_->subject.document.main.text ? "" : text, {});
}

void ExercisePlayer::noteWork(std::string work, std::optional<int> position) {
    if (work == work_ && position == position_) return;
    work_ = std::move(work);
    position_ = position;
    unkept_ = true;
    if (!keepSoon_.isActive()) keepSoon_.start(); // not put off by more typing
    emit changed();
}

void ExercisePlayer::keepWork() {
    if (!isOpen()) return;
    watchEditor();
    keepSoon_.stop();
    if (std::exchange(unkept_, false) || !room_.savingTrouble().isEmpty()) {
        room_.record([this](course::CourseProgress& progress) {
            course::ExerciseProgress& own = progress.exercises[exercise_->name];
            own.work = work_;
            own.position = position_;
        });
    }
    if (editorHasIt() && editor_.modified() && room_.savingTrouble().isEmpty()) editor_.countAsKept();
}

void ExercisePlayer::start(const course::Exercise& exercise) {
    exercise_ = &exercise;
    title_ = qs(exercise.title.text);
    task_ = qs(exercise.task);
    terms_ = termsOf(exercise);
    const course::ExerciseProgress left = saved();
    hints_ = qs(exercise.hints).mid(0, std::max(left.hints, 0));
    work_ = left.work;
    position_ = left.position;
    // Text that the editor still holds is the newer only if it has been typed in since.
    if (editorHasIt() && !editor_.modified() && editor_.path().isEmpty()) held_.clear();
    forgetVerdict();
    showWork();
    watchEditor();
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
    if (editorHasIt()) {
        emit room_.pageWanted(request::ScenariosPage{.edits = true});
        return;
    }
    course::Subject subject = exercise_->subject;
    if (!work_.empty()) (isFix() ? subject.document.main.text : subject.document.schedule) = work_;
    if (isFix()) {
        offered_ = subject.document.main.text;
        return editor_.show(std::move(subject.document), true);
    }
    if (!work_.empty()) subject.document.position = position_;
    restoring_ = true;
    room_.present(subject, true);
    restoring_ = false;
    judgeSteps(false);
}

void ExercisePlayer::replaceWork(const std::string& work) {
    if (!isOpen()) return;
    forgetVerdict();
    noteWork(work, {});
    showWork();
    if (editorHasIt()) editor_.replaceText(qs(work.empty() ? exercise_->subject.document.main.text : work));
    keepWork();
}

void ExercisePlayer::startAgain() {
    if (!isOpen()) return;
    keepWork();
    if (work_.empty()) return replaceWork("");
    QString loss = isFix() ? tr("The starting code replaces yours. Ctrl+Z in the editor undoes that.")
                           : tr("The steps that you have taken are dropped.");
    if (saved().solved) loss += " " + tr("The exercise stays solved, and your solution is kept.");
    room_.question().ask(tr("Start “%1” again?").arg(title_), loss,
                         {{tr("Start again"), [this] { replaceWork(""); }}, {tr("Cancel")}});
}

void ExercisePlayer::showSolution() {
    keepWork();
    if (!leftSolution()) return;
    const auto restore = [this, solution = saved().solution] { replaceWork(solution); };
    if (work_.empty()) return restore();
    room_.question().ask(tr("Go back to your solution?"),
                         isFix() ? tr("It replaces the code in the editor. Ctrl+Z there undoes that.")
                                 : tr("It replaces the steps that you have taken since."),
                         {{tr("Go back"), restore}, {tr("Cancel")}});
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
    const Stepper& stepper = *room_.stage().stepper();
    if (!isOpen() || isFix() || restoring_ || !room_.stage().withheld()) return;
    noteWork(stepper.schedule(stepper.length()),
             stepper.position() < stepper.length() ? std::optional(stepper.position()) : std::nullopt);
    judgeSteps(true);
}

void ExercisePlayer::judgeSteps(bool counts) {
    const Stepper& stepper = *room_.stage().stepper();
    const std::string schedule = stepper.schedule(stepper.position());
    if (!stepper.faulted() || std::exchange(judged_, schedule) == schedule) return;
    report(judgeSchedule(*exercise_, schedule, {.seconds = 1}), schedule, counts);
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

void ExercisePlayer::report(const course::Judgement& judgement, const std::string& work, bool counts) {
    const bool passed = judgement.result == course::Judgement::Result::Passed;
    result_ = qs(nameOf(judgement.result));
    message_ = qs(judgement.message).section('\n', 0, 0);
    debrief_ = passed ? qs(exercise_->debrief) : "";
    counterexample_ = judgement.counterexample;
    room_.record([&](course::CourseProgress& progress) {
        course::ExerciseProgress& own = progress.exercises[exercise_->name];
        own.attempts += counts && !own.solved ? 1 : 0;
        own.solved = own.solved || passed;
        if (passed) own.solution = work;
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
