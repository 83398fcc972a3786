#include <QImage>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QSet>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>

namespace {

// The real program, as on a server: with no display.
void start(QProcess& process, const QStringList& arguments, const QString& display = {}) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"})
        environment.remove(name);
    if (!display.isEmpty()) environment.insert("DISPLAY", display);
    process.setProcessEnvironment(environment);
    process.start(LOCKSTEP_PROGRAM, arguments);
}

// -1 if it crashed or hung.
int statusOf(QProcess& process) {
    return process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit
               ? process.exitCode()
               : -1;
}

qsizetype coloursIn(const QImage& image) {
    QSet<QRgb> colours;
    for (int y = 0; y < image.height(); y += 2) {
        for (int x = 0; x < image.width(); x += 2) colours.insert(image.pixel(x, y));
    }
    return colours.size();
}

} // namespace

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowWithoutADisplayGivesAMessage() {
        for (const char* display : {"", "not a display"}) {
            QProcess process;
            start(process, {}, display);
            QCOMPARE(statusOf(process), 2);
            QVERIFY(process.readAllStandardError().contains("--screenshot"));
        }
    }

    void everyPageIsDrawnWithoutADisplay() {
        const QTemporaryDir folder;
        for (const QString page : {"spinlock", "counter", "rcu"}) {
            QProcess process;
            start(process, {"--page", page, "--screenshot", folder.filePath(page + ".png"), "--size",
                            "1300x740", "--after", "0"});
            QCOMPARE(statusOf(process), 0);
            QVERIFY(!process.readAllStandardError().contains(".qml"));
            const QImage picture(folder.filePath(page + ".png"));
            QCOMPARE(picture.size(), QSize(1300, 740));
            QVERIFY(coloursIn(picture) > 100);
        }
        QVERIFY(QImage(folder.filePath("counter.png")) != QImage(folder.filePath("rcu.png")));
    }

    void aPictureThatCannotBeSavedIsAnError() {
        const QTemporaryDir folder;
        QProcess process;
        start(process, {"--screenshot", folder.filePath("missing/out.png"), "--after", "0"});
        QCOMPARE(statusOf(process), 2);
        QVERIFY(process.readAllStandardError().contains("missing/out.png"));
    }

    void interruptingARunKeepsItsFigures() {
        QProcess process;
        start(process, {"run", "rcu", "--seconds", "3600", "--json"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(120'000)); // it logs once its handler is in place
        QCOMPARE(kill(static_cast<pid_t>(process.processId()), SIGINT), 0);
        QCOMPARE(statusOf(process), 0);
        const QJsonObject run = QJsonDocument::fromJson(process.readAllStandardOutput()).object();
        QVERIFY(run["metrics"].isObject() && run["seconds"].toDouble() < 3600);
        QVERIFY(process.readAllStandardError().contains("interrupted"));
    }

    void aSweepIsSavedAndPlottedWithoutADisplay() {
        const QTemporaryDir folder;
        QProcess process;
        start(process, {"sweep", "rcu", "--threads", "1,2", "--repeats", "1", "--seconds", "0.002", "-o",
                        folder.filePath("mine.json"), "--plot", folder.filePath("curves.png")});
        QCOMPARE(statusOf(process), 0);
        QVERIFY(!process.readAllStandardError().contains(".qml"));
        QVERIFY(QFile::exists(folder.filePath("mine.json")));
        QVERIFY(coloursIn(QImage(folder.filePath("curves.png"))) > 100);
    }

    void outputThatIsLostIsAnError() {
        const QTemporaryDir folder;
        for (const QString line :
             {R"("$0" host >/dev/full)", R"("$0" host >&-)", R"(ulimit -f 2; "$0" names >"$1")"}) {
            QProcess process;
            process.start("sh", {"-c", line, LOCKSTEP_PROGRAM, folder.filePath("out")});
            QCOMPARE(statusOf(process), 2);
            QVERIFY(process.readAllStandardError().contains("Could not write to standard output: "));
        }
    }

    void aFileLimitDoesNotSpoilLaterStarts() {
        const QTemporaryDir folder;
        QProcess process;
        process.start(
            "sh",
            {"-c",
             R"(export XDG_CACHE_HOME="$1"; (ulimit -f 2; "$0" --after 0 --screenshot "$1/a.png"); [ $? = 2 ] && "$0" --after 0 --screenshot "$1/a.png")",
             LOCKSTEP_PROGRAM, folder.path()});
        QCOMPARE(statusOf(process), 0);
    }

    void messagesCannotSteerTheTerminal() {
        QProcess process;
        start(process, {"replay", "lost-update/broken", "--schedule", "\x1b]0;x\a\u009b"});
        QCOMPARE(statusOf(process), 2);
        const QByteArray said = process.readAllStandardError();
        QVERIFY2(said.contains("\\u001b") && !said.contains('\x1b') && !said.contains('\x9b'),
                 said.constData());
    }

    void theLogGoesToAFileToo() {
        QProcess process;
        start(process, {"run", "no-such-lab"});
        QCOMPARE(statusOf(process), 2);
        QFile log(qEnvironmentVariable("XDG_STATE_HOME") + "/lockstep/lockstep.log");
        QVERIFY(log.open(QIODevice::ReadOnly));
        QVERIFY(log.readAll().trimmed().split('\n').back().contains("no-such-lab"));
    }
};

QTEST_GUILESS_MAIN(ProgramTest)
#include "program_test.moc"
