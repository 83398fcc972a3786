#include "course/progress.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include "base/text_file.h"

namespace lockstep::course {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kEnough = 4096;

void solve(ProgressFile& file, const std::string& name) {
    file.change("C", [&](CourseProgress& progress) {
        progress.exercises[name] = {
            .solved = true, .attempts = 1, .solution = "solves " + name, .work = "solves " + name};
    });
}

void type(ProgressFile& file, const std::string& name, const std::string& text) {
    file.change("C", [&](CourseProgress& progress) { progress.exercises[name].work = text; });
}

QString solvedIn(const fs::path& path) {
    const ProgressFile file(path);
    QStringList names;
    for (const auto& [name, own] : file.of("C").exercises) {
        if (own.solved && own.solution == "solves " + name) names << name.c_str();
    }
    return names.join(' ');
}

} // namespace

class ProgressTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;
    fs::path path_;

private slots:
    void init() { path_ = folder_.emplace().filePath("progress.json").toStdString(); }

    void invisibleMarksInATitleMakeNoDifference() {
        ProgressFile file("");
        file.change("Mixaham", [](CourseProgress& progress) { progress.lessons["a"].finished = true; });
        QVERIFY(file.of("Mi\u200cxaham").lessons.contains("a"));
    }

    void format1IsReadAndKept() {
        fs::copy_file(LOCKSTEP_ROOT "/tests/course/progress-1.json", path_);
        const Course& course = builtInCourse();
        ProgressFile one(path_);
        ProgressFile other(path_);
        one.change(course.title,
                   [](CourseProgress& progress) { progress.lessons["02-spinlocks"].finished = true; });
        solve(other, "e");

        const ProgressFile later(path_);
        QCOMPARE(later.of(course.title).lessons.at("01-races").step, "Two atomics are not one");
        QCOMPARE(later.of(course.title).exercises.at("fix-1-deposit").work, "/* mine */\n");
        QCOMPARE(later.of(course.title).exercises.at("fix-1-deposit").solution, "/* mine */\n");
        const QString table = QString::fromStdString(progressCsv(course, later.of(course.title)));
        QVERIFY2(table.contains("\"What a race is\",false,2,1,,\n") &&
                     table.contains("queue\",true,0,0,,\n") &&
                     table.contains("\"A lost deposit\",true,,,3,1\n"),
                 qPrintable(table));
    }

    void draftsAreReadAndKept() {
        fs::copy_file(LOCKSTEP_ROOT "/tests/course/progress-1-drafts.json", path_);
        ProgressFile file(path_);
        solve(file, "e");
        const CourseProgress later = ProgressFile(path_).of("C");
        QCOMPARE(later.exercises.at("fix").solution, "/* passed */\n");
        QCOMPARE(later.exercises.at("fix").work, "/* later */\n");
        QCOMPARE(later.exercises.at("fix").earlier, "/* replaced */\n");
        QCOMPARE(later.exercises.at("challenge").work, "a b");
        QVERIFY(later.exercises.at("challenge").position == 1);
    }

    void aLaterReleasesFileIsLeftAlone() {
        saveAtomically(path_, "{\"format\": 2}");
        ProgressFile file(path_);
        solve(file, "e");
        QVERIFY(file.of("C").exercises.at("e").solved);
        QVERIFY(QString::fromStdString(file.trouble()).contains("later release"));
        QCOMPARE(readFile(path_, kEnough), "{\"format\": 2}");
    }

    void eachDamagedFileIsKeptAside() {
        const std::vector<std::string> damage{"[1, 2", "", std::string(9, '\0'),
                                              R"({"format": 1, "courses": 7})"};
        ProgressFile file(path_);
        for (std::size_t at = 0; at < damage.size(); ++at) {
            saveAtomically(path_, damage[at]);
            solve(file, std::to_string(at));
            QCOMPARE(file.trouble(), "");
            const QString name =
                at == 0 ? "progress.damaged.json" : QString("progress.damaged-%1.json").arg(at + 1);
            QVERIFY(QString::fromStdString(file.notice()).contains(name));
            QCOMPARE(readFile(folder_->filePath(name).toStdString(), kEnough), damage[at]);
        }
        QCOMPARE(solvedIn(path_), "0 1 2 3");
    }

    void aRestoredFileIsMergedWith() {
        ProgressFile earlier(path_);
        solve(earlier, "old");
        const std::string backup = readFile(path_, kEnough);
        saveAtomically(path_, "{");
        ProgressFile file(path_);
        solve(file, "before");
        type(file, "old", "another try");
        saveAtomically(path_, backup);
        solve(file, "since");
        QCOMPARE(solvedIn(path_), "before old since");
    }

    void afterAFailedSaveAnotherWindowsWorkStays() {
        ProgressFile one(path_);
        fs::create_directory(path_);
        solve(one, "a");
        type(one, "both", "mine");
        QVERIFY(one.trouble().starts_with("Progress is not being saved."));
        fs::remove(path_);

        ProgressFile other(path_);
        solve(other, "b");
        solve(other, "both");
        one.refresh();
        QCOMPARE(one.trouble(), "");
        QCOMPARE(solvedIn(path_), "a b both");
        QCOMPARE(ProgressFile(path_).of("C").exercises.at("both").work, "mine");
    }

    void aWindowDoesNotBringBackItsOlderText() {
        ProgressFile one(path_);
        type(one, "e", "first");
        ProgressFile other(path_);
        type(other, "e", "second");
        solve(one, "a");
        QCOMPARE(ProgressFile(path_).of("C").exercises.at("e").work, "second");
    }

    void whatIsForgottenStaysForgotten() {
        ProgressFile one(path_);
        solve(one, "a");
        ProgressFile other(path_);
        other.change("C", &CourseProgress::forget);
        solve(other, "b");
        solve(one, "c");
        solve(other, "d");
        QCOMPARE(solvedIn(path_), "b c d");
    }
};

} // namespace lockstep::course

QTEST_APPLESS_MAIN(lockstep::course::ProgressTest)
#include "progress_test.moc"
