#include "ui/editor/editor.h"

#include <QFileDialog>
#include <QLocale>
#include <QUrl>

#include <array>

#include "race/compiler/litmus_text.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

struct Template {
    const char* name;
    const char* title;
    const char* note;
};

constexpr std::array kTemplates{
    Template{"blank.c", "Two threads", "An empty page, with one shared variable"},
    Template{"lock.c", "A lock", "Threads that update a total under a spinlock"},
    Template{"rcu.c", "RCU", "Readers, and an updater that frees the old version"},
    Template{"interrupt.c", "An interrupt", "A handler that shares data with its thread"},
    Template{"litmus.litmus", "A litmus test", "Can this final state happen?"}};

race::Document fromTemplate(const Template& chosen) {
    QFile file(QStringLiteral(":/qt/qml/Lockstep/templates/%1").arg(chosen.name));
    file.open(QIODevice::ReadOnly);
    return {.main = {"untitled" + fs::path(chosen.name).extension().string(), file.readAll().toStdString()}};
}

fs::path& theStateFolder() {
    static fs::path folder;
    return folder;
}

QString suffixFor(Editor::Purpose purpose, const race::SourceFile& source) {
    if (purpose == Editor::Purpose::SaveMoment) return ".lockstep";
    return isLitmus(source) ? ".litmus" : ".c";
}

QString askForPath(Editor::Purpose purpose, const QString& suggestion) {
    if (purpose == Editor::Purpose::Open)
        return QFileDialog::getOpenFileName(nullptr, "Open a scenario", suggestion,
                                            "Scenarios (*.c *.litmus *.lockstep);;All files (*)");
    const bool moment = purpose == Editor::Purpose::SaveMoment;
    return QFileDialog::getSaveFileName(nullptr, moment ? "Save this exact moment" : "Save the source",
                                        suggestion,
                                        moment ? "Moments (*.lockstep)" : "Scenarios (*.c *.litmus)");
}

fs::path absolutePath(const QString& path) {
    return QFileInfo(path).filesystemAbsoluteFilePath();
}

} // namespace

void Editor::keepStateIn(const fs::path& folder) {
    theStateFolder() = folder;
}

const fs::path& Editor::stateFolder() {
    return theStateFolder();
}

Editor::Editor(QObject* parent)
    : QObject(parent),
      choosePath(askForPath),
      draft_(Draft::untitled(fromTemplate(kTemplates[0]))),
      recent_(stateFolder()),
      recovery_(stateFolder().empty() ? fs::path() : stateFolder() / "recovery",
                [this](const QString& failure) {
                    if (std::exchange(recoveryFailure_, failure) != failure) emit recoveryChanged();
                }) {
    pause_.setSingleShot(true);
    pause_.setInterval(300ms);
    connect(&pause_, &QTimer::timeout, this, [this] {
        examine();
        emit edited();
    });
    backUpSoon_.setSingleShot(true);
    backUpSoon_.setInterval(500ms);
    connect(&backUpSoon_, &QTimer::timeout, this, &Editor::backUp);
    connect(&checker_, &Checker::changed, this, &Editor::checked);
}

// SIGTERM ends up here without a question, so the last keys must reach the recovery file.
Editor::~Editor() {
    if (backUpSoon_.isActive()) backUp();
}

QList<QString> Editor::templateTitles() {
    QList<QString> titles;
    for (const Template& each : kTemplates) titles.append(each.title);
    return titles;
}

QList<QString> Editor::templateNotes() {
    QList<QString> notes;
    for (const Template& each : kTemplates) notes.append(each.note);
    return notes;
}

void Editor::show(race::Document document, bool edit) {
    guard([this, draft = Draft::untitled(std::move(document)), edit] { load(draft, edit); });
}

void Editor::newFromTemplate(int index) {
    if (index >= 0 && index < std::ssize(kTemplates))
        show(fromTemplate(kTemplates[static_cast<std::size_t>(index)]), true);
}

void Editor::openFile(const QString& pathOrUrl) {
    const QString failed = "The file could not be opened";
    const QUrl url(pathOrUrl);
    const bool isUrl = pathOrUrl.startsWith("file:") || pathOrUrl.contains("://");
    if (isUrl && !url.isLocalFile())
        return complain(failed, "'" + pathOrUrl + "' is not on this computer. Download it first.");
    const fs::path file = absolutePath(isUrl ? url.toLocalFile() : pathOrUrl);

    // Read only after the answer, which may be to save this very file.
    guard([this, file, failed] {
        try {
            load(Draft::open(file), !race::isLockstepFile(file));
            remember(file);
        } catch (const InputError& error) {
            if (!QFileInfo(file).exists()) recent_.remove(qs(file.string()));
            emit recentFilesChanged();
            complain(failed, error.what());
        }
    });
}

void Editor::chooseAndOpen() {
    const QString chosen = choosePath(Purpose::Open, qs(usualFolder().string()));
    if (!chosen.isEmpty()) openFile(chosen);
}

QString Editor::recoveryOffer() const {
    if (!recoverable()) return {};
    return QStringLiteral("Lockstep ended before the changes to %1 were saved. They were kept on %2.")
        .arg(qs(recovery_.orphan()->draft.title()),
             QLocale::c().toString(recovery_.orphan()->written, "d MMMM 'at' HH:mm"));
}

void Editor::restoreRecovered() {
    if (!recoverable()) return;
    guard([this] {
        if (!recoverable()) return;
        Draft restored = recovery_.adoptOrphan();
        emit recoveryChanged();
        load(std::move(restored), true);
    });
}

void Editor::discardRecovered() {
    recovery_.discardOrphan();
    emit recoveryChanged();
}

void Editor::postponeRecovered() {
    recovery_.releaseOrphan();
    emit recoveryChanged();
}

QString Editor::textOf(const QString& file) {
    try {
        return qs(draft_.read(file.toStdString()));
    } catch (const InputError& error) {
        complain("The file could not be opened", error.what());
        return {};
    }
}

void Editor::setText(const QString& file, const QString& text) {
    if (!draft_.edit(file.toStdString(), decodeText(QString(text).remove(QChar(0)).toStdString(), "")))
        return;
    abandoned_ = false;
    checker_.outdate();
    pause_.start();
    if (!backUpSoon_.isActive()) backUpSoon_.start(); // not put off by more typing
    emit changed();
}

void Editor::setDefines(race::Defines defines) {
    if (defines == draft_.document.defines) return;
    draft_.document.defines = std::move(defines);
    examine();
}

void Editor::settle() {
    if (!pause_.isActive()) return;
    pause_.stop();
    examine();
    emit edited();
}

bool Editor::mayClose() {
    if (!modified() || abandoned_) return true;
    guard([this] {
        abandoned_ = true;
        backUp();
        emit closeAllowed();
    });
    return false;
}

void Editor::load(Draft draft, bool edit) {
    draft_ = std::move(draft);
    wantsEditing_ = edit;
    abandoned_ = false;
    pause_.stop();
    checker_.forget();
    backUp();
    examine();
    emit changed();
    emit opened();
}

void Editor::examine() {
    checker_.check(document().sources(), document().defines);
    QList<QString> names;
    for (const auto& [name, text] : race::includedFiles(document())) names.append(qs(name));
    if (std::exchange(includes_, names) != names) emit includesChanged();
}

void Editor::countAsKept() {
    if (!draft_.path.empty()) return;
    draft_.originals[""] = draft_.document.main.text;
    backUp();
    emit changed();
}

void Editor::backUp() {
    backUpSoon_.stop();
    modified() && !abandoned_ ? recovery_.keep(draft_) : recovery_.clear();
}

void Editor::remember(const fs::path& file) {
    recent_.add(qs(file.string()));
    emit recentFilesChanged();
}

void Editor::guard(const Then& then) {
    question_.ask({}, {}, {}); // an open one is about what is being replaced
    if (!modified()) return then();
    question_.ask("Save the changes to " + title() + "?", "If you discard them, they cannot be brought back.",
                  {{"Save", [this, then] { saveThen(then); }}, {"Discard", then}, {"Cancel"}});
}

void Editor::complain(const QString& title, const QString& cause) {
    question_.ask(title, cause, {{"OK"}});
}

fs::path Editor::usualFolder() const {
    if (!draft_.path.empty()) return draft_.path.parent_path();
    return recentFiles().isEmpty() ? absolutePath(".") : absolutePath(recentFiles()[0]).parent_path();
}

void Editor::saveThen(const Then& then) {
    draft_.path.empty() ? chooseAndSave(Purpose::SaveSource, then) : saveTo(draft_.path, false, then);
}

void Editor::chooseAndSave(Purpose purpose, const Then& then) {
    const QString suffix = suffixFor(purpose, draft_.document.main);
    const fs::path name = fs::path(draft_.title()).stem() += suffix.toStdString();
    const QString chosen = choosePath(purpose, qs((usualFolder() / name).string()));
    if (chosen.isEmpty()) return;
    // The dialog has asked about replacing the name that was typed, but not about one with a suffix added.
    const bool whole =
        chosen.endsWith(".c") || chosen.endsWith(".litmus") || race::isLockstepFile(chosen.toStdString());
    saveTo(absolutePath(whole ? chosen : chosen + suffix), !whole && QFileInfo::exists(chosen + suffix),
           then);
}

void Editor::saveTo(const fs::path& target, bool replacesUnasked, const Then& then) {
    QStringList names;
    if (replacesUnasked) names.append(qs(target.filename().string()));
    for (const fs::path& file : draft_.conflictsAt(target))
        names.append(qs(file.lexically_relative(target.parent_path()).string()));
    names.removeDuplicates();
    if (names.isEmpty()) return write(target, then);

    const bool one = names.size() == 1;
    const QString cause = target == draft_.path
                              ? QStringLiteral("Something else has changed %1 since it was read.")
                              : QStringLiteral("That folder has a different %1 already.");
    const Purpose purpose = race::isLockstepFile(target) ? Purpose::SaveMoment : Purpose::SaveSource;
    question_.ask(one ? "Replace " + names[0] + "?" : QStringLiteral("Replace %1 files?").arg(names.size()),
                  cause.arg(names.join(", ")) + " If you replace it, what it holds now is lost.",
                  {{"Save elsewhere", [this, purpose, then] { chooseAndSave(purpose, then); }},
                   {"Replace", [this, target, then] { write(target, then); }},
                   {"Cancel"}});
}

void Editor::write(const fs::path& target, const Then& then) {
    settle(); // so that the moment is one of this text
    try {
        Draft next = draft_;
        if (race::isLockstepFile(target) && addMoment) addMoment(next.document);
        next.saveAs(target);
        // A moment of a .c file is a copy to hand out: Save goes on writing the .c file.
        const bool copy =
            race::isLockstepFile(target) && !draft_.path.empty() && !race::isLockstepFile(draft_.path);
        if (!copy) draft_ = std::move(next);
    } catch (const InputError& error) {
        return complain("The scenario was not saved",
                        error.what() + QStringLiteral("\n\nYour text is still here. Try Save as."));
    }
    backUp();
    remember(target);
    examine(); // the new folder may have an include that was missing
    emit changed();
    emit saved(qs(target.string()));
    if (then) then();
}

} // namespace lockstep::ui
