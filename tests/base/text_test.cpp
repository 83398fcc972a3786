#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <QScopeGuard>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <array>
#include <csignal>

#include "base/input_error.h"
#include "base/lock_stat.h"
#include "base/log.h"
#include "base/printable.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/units.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

template <class Work>
QString complaintOf(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

std::string encoded(const QString& text, QStringEncoder::Encoding how) {
    return QByteArray(QStringEncoder(how, QStringEncoder::Flag::WriteBom)(text)).toStdString();
}

} // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersHaveThreeDigits() {
        QCOMPARE(threeDigits(0), "0");
        QCOMPARE(threeDigits(0.012345), "0.0123");
        QCOMPARE(threeDigits(0.99996), "1.00");
        QCOMPARE(threeDigits(-12.36), "-12.4");
        QCOMPARE(threeDigits(98765), "98800");
        QCOMPARE(formatCount(12), "12");
        QCOMPARE(formatCount(999'600), "1.00 M");
        QCOMPARE(formatDuration(1500), "1.50 µs");
        QCOMPARE(formatBytes(31.0 * 1024 * 1024), "31.0 MiB");
        QCOMPARE(formatValue(2.5e6, Unit::PerSecond), "2.50 M/s");
    }

    void wholeNumbersAreGrouped() {
        QCOMPARE(withCommas(999), "999");
        QCOMPARE(withCommas(-130816), "-130,816");
        QCOMPARE(withCommas(1000000), "1,000,000");
        QCOMPARE(withSign(4096), "+4,096");
        QCOMPARE(withSign(0), "0");
        QCOMPARE(withSign(-4), "−4");
        QCOMPARE(plural(1, "page"), "1 page");
        QCOMPARE(plural(0, "page"), "0 pages");
    }

    void lockStatHasTheKernelsLayout() {
        const std::vector<LockStatRow> rows{{.name = "demo",
                                             .conBounces = 3,
                                             .contentions = 4,
                                             .wait = {0.5, 4, 10},
                                             .acqBounces = 7,
                                             .acquisitions = 8,
                                             .hold = {1, 3, 12},
                                             .waiterSites = {{"waiter", 4}},
                                             .holderSites = {{"holder", 4}}}};
        const QStringList lines = QString::fromStdString(lockStatText(rows)).split('\n');
        QCOMPARE(lines[0], "lock_stat version 0.4");
        QCOMPARE(lines[1], QString(221, '-'));
        QCOMPARE(lines[2].simplified(),
                 "class name con-bounces contentions waittime-min waittime-max waittime-total waittime-avg "
                 "acq-bounces acquisitions holdtime-min holdtime-max holdtime-total holdtime-avg");
        // The averages are over contentions and over acquisitions.
        QCOMPARE(lines[5].simplified(), "demo: 3 4 0.50 4.00 10.00 2.50 7 8 1.00 3.00 12.00 1.50");
        QCOMPARE(lines[5].indexOf(':'), 40);
        QCOMPARE(lines[5].size(), lines[2].size());
        QVERIFY(lines[7].endsWith("] waiter"));
        QVERIFY(lines[9].endsWith("] holder"));
    }

    void unicodeIsKeptWhole() {
        // Long enough for characters to straddle the blocks in which it is read.
        const QString text =
            QStringLiteral("mi\u200cxaham 👩\u200d💻 10\u00a0ms \ufffd\u200b\n").repeated(3001);
        std::vector<std::string> forms{text.toStdString(), QString(text).replace('\n', '\r').toStdString()};
        for (const auto how : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE,
                               QStringEncoder::Utf32LE, QStringEncoder::Utf32BE})
            forms.push_back(encoded(QString(text).replace("\n", "\r\n"), how));
        for (const std::string& bytes : forms) {
            const Text read = textFrom(bytes, "a.c");
            QVERIFY(read.utf8 == text.toStdString());
            QCOMPARE(read.warning, "");
        }
        for (const char* empty : {"", "\xef\xbb\xbf", "\xff\xfe"}) {
            QCOMPARE(textFrom(empty, "a.c").utf8, "");
            QCOMPARE(textFrom(empty, "a.c").warning, "");
        }
    }

    void otherBytesAreReadWithAWarning() {
        QCOMPARE(textFrom("M\xfcller\n", "a.c").utf8, "M\ufffdller\n");
        for (const char* bytes :
             {"M\xfcller\n", "caf\xe9", "\xe9", "\xef\xbb\xbf\xa0.", "\xff\xfe\x01\xd8\x01\x01"})
            QVERIFY(textFrom(bytes, "a.c").warning.starts_with("'a.c' has bytes that are not UTF-8."));
    }

    void binaryDataIsRefused() {
        QVERIFY(complaintOf([] {
                    textFrom({"\177ELF\0\0", 6}, "a.out");
                }).startsWith("'a.out' is not a text file."));
    }

    void spacesAreTrimmedAndMadePlain() {
        QCOMPARE(std::string(trim(" \t a b\r\n")), "a b");
        QCOMPARE(std::string(trim(" * a*b *", '*')), "a*b");
        QVERIFY(trim(" \n").empty());
        QCOMPARE(withUnixLineEnds("a\r\n\r\nb\rc\n\r"), "a\n\nb\nc\n\n");
        QCOMPARE(withPlainSpaces("\u00a0µ\u202f\u2009b\u200c\u00a0"), " µ  b\u200c ");
        QCOMPARE(withoutTypography("1\u200b2\u00a0µs\v\ufeff"), "12 µs\n");
    }

    void readingNamesTheFileAndTheCause() {
        QCOMPARE(complaintOf([] { readFile("/no/such", 9); }),
                 "Could not read '/no/such': No such file or directory.");
        QCOMPARE(complaintOf([] { readFile("/", 1 << 20); }), "Could not read '/': Is a directory.");
        QCOMPARE(complaintOf([] { readFile("/", 1); }), "Could not read '/': Is a directory.");
        QVERIFY(complaintOf([] { readFile("/dev/zero", 1024); }).startsWith("'/dev/zero' is too large"));
    }

    void filesWithNoSizeAreRead() {
        QVERIFY(readFile("/proc/self/status", 1 << 20).starts_with("Name:"));
        std::array<int, 2> ends{};
        QCOMPARE(::pipe(ends.data()), 0);
        QCOMPARE(::write(ends[1], "abc", 3), 3);
        ::close(ends[1]);
        QCOMPARE(readFile("/dev/fd/" + std::to_string(ends[0]), 3), "abc");
        ::close(ends[0]);
    }

    void savingKeepsLinksAndPermissions() {
        for (const std::string& name : {std::string("a.c"), std::string(":café"), std::string(240, 'n')}) {
            const QTemporaryDir top;
            const fs::path folder = fs::path(top.path().toStdString()) / name;
            fs::create_directory(folder);
            saveAtomically(folder / name, "old");
            const fs::perms kept = fs::perms::owner_all | fs::perms::group_read;
            fs::permissions(folder / name, kept);
            fs::create_symlink(name, folder / "link");
            saveAtomically(folder / "link", "new");
            QCOMPARE(readFile(folder / name, 3), "new");
            QVERIFY(complaintOf([&] { readFile(folder / name, 2); }).contains("too large"));
            QVERIFY(fs::is_symlink(folder / "link"));
            QVERIFY(fs::status(folder / name).permissions() == kept);
            QCOMPARE(std::distance(fs::directory_iterator(folder), {}), 2);
        }
    }

    void aNameThatIsNotUtf8IsReadButNotSaved() {
        const QTemporaryDir top;
        const fs::path folder = top.path().toStdString();
        saveAtomically(folder / "a.c", "old");
        fs::rename(folder / "a.c", folder / "caf\xe9");
        fs::create_symlink("caf\xe9", folder / "link");
        for (const char* name : {"caf\xe9", "link"}) {
            QVERIFY(complaintOf([&] { saveAtomically(folder / name, "new"); }).endsWith("is not UTF-8."));
            QCOMPARE(readFile(folder / name, 3), "old");
        }
        QCOMPARE(std::distance(fs::directory_iterator(folder), {}), 2);
        fs::remove(folder / "caf\xe9"); // QTemporaryDir cannot name it
    }

    void aFailedSaveLosesNothing() {
        const QTemporaryDir top;
        const fs::path folder = top.path().toStdString();
        QVERIFY(complaintOf([&] {
                    saveAtomically(folder / "no/a.c", "");
                }).endsWith("no/a.c': No such file or directory."));
        QCOMPARE(::mkfifo((folder / "pipe").c_str(), 0600), 0);
        QVERIFY(complaintOf([&] { saveAtomically(folder / "pipe", ""); }).endsWith("is not a plain file."));

        saveAtomically(folder / "a.c", "old");
        const QString complaint = complaintOf([&] {
            rlimit usual{};
            ::getrlimit(RLIMIT_FSIZE, &usual);
            const auto restore = qScopeGuard([&] { ::setrlimit(RLIMIT_FSIZE, &usual); });
            const rlimit tiny{4, usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            ::setrlimit(RLIMIT_FSIZE, &tiny);
            saveAtomically(folder / "a.c", "more than fits");
        });
        QVERIFY2(complaint.endsWith("a.c': File too large."), qPrintable(complaint));
        QCOMPARE(readFile(folder / "a.c", 9), "old");
        QCOMPARE(std::distance(fs::directory_iterator(folder), {}), 2);
    }

    void aKilledSaveLeavesNothingForGood() {
        const QTemporaryDir top;
        const fs::path folder = top.path().toStdString();
        saveAtomically(folder / "a.c", "old");
        const pid_t child = ::fork();
        if (child == 0) {
            const rlimit tiny{4, 4};
            // The kernel does the killing, since ThreadSanitizer would put a handler off until too late.
            std::signal(SIGXFSZ, SIG_DFL);
            ::prctl(PR_SET_DUMPABLE, 0);
            ::setrlimit(RLIMIT_FSIZE, &tiny);
            complaintOf([&] { saveAtomically(folder / "a.c", "more than fits"); });
            ::_exit(0);
        }
        int status = 0;
        QVERIFY(::waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        QCOMPARE(WTERMSIG(status), SIGXFSZ);
        QCOMPARE(readFile(folder / "a.c", 9), "old");

        // What is left on a file system without unnamed files, and what the first release left.
        const std::string released = ".lockstep-" + std::to_string(child) + "-1.tmp";
        for (const std::string& name :
             {std::string("a.c.backup"), std::string("b.c.kIlLeD"), std::string("b.c.InUsEd"), released})
            ::close(::creat((folder / name).c_str(), name.starts_with('b') ? 01600 : 0600));
        const int inUse = ::open((folder / "b.c.InUsEd").c_str(), O_RDWR);
        QCOMPARE(::flock(inUse, LOCK_EX), 0);
        saveAtomically(folder / "a.c", "new");
        ::close(inUse);
        QCOMPARE(QDir(top.path()).entryList(QDir::Files | QDir::Hidden).join(' '),
                 "a.c a.c.backup b.c.InUsEd");
        QVERIFY((fs::status(folder / "a.c").permissions() & fs::perms::sticky_bit) == fs::perms::none);
    }

    void controlCharactersAreSpeltOut() {
        QCOMPARE(printable("a\x1b[2J\r\x7f\xc2\x9b\x9b."), "a\\u001b[2J\\u000d\\u007f\\u009b\\u009b.");
        QCOMPARE(printable("\xe2\x1b\xc2"), "\xe2\\u001b\xc2");
        for (const char* harmless : {"a\tb\n", "\u00a0µ Ûě ‛ 👩\u200d💻", "caf\xe9"})
            QCOMPARE(printable(harmless), harmless);
    }

    void theLogsFolderIsPrivate() {
        const QTemporaryDir top;
        const fs::path folder = top.filePath("state/lockstep").toStdString();
        for (int start = 0; start < 2; ++start) {
            log::open(folder / "test.log", false);
            QVERIFY(fs::status(folder).permissions() == fs::perms::owner_all);
            fs::permissions(folder, fs::perms::all);
        }
    }

    void theLogRotates() {
        const QTemporaryDir folder;
        log::open(folder.filePath("new/test.log").toStdString(), false);
        for (int line = 0; line < 6000; ++line) log::debug(std::string(1000, 'x'));
        QCOMPARE(QDir(folder.filePath("new")).entryList(QDir::Files).size(), 4);
        QVERIFY(QFileInfo(folder.filePath("new/test.log")).size() <= 1 << 20);
    }

    void anUnwritableLogIsNoError() {
        QVERIFY_THROWS_NO_EXCEPTION(log::open("/dev/null/lockstep.log", false));
    }
};

} // namespace lockstep

QTEST_APPLESS_MAIN(lockstep::TextTest)
#include "text_test.moc"
