#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include "base/text_file.h"
#include "race/scenario/document.h"

namespace lockstep::race {

namespace fs = std::filesystem;
using Texts = std::map<std::string, std::string>;

class DocumentTest : public QObject {
    Q_OBJECT

    // Files like this one have been handed out. Never change it: add another for a new format.
    static fs::path sample() { return QT_TESTCASE_SOURCEDIR "/race/scenario/format-1.lockstep"; }

    static void write(const fs::path& path, std::string_view text) {
        fs::create_directories(path.parent_path());
        saveAtomically(path, text);
    }

    static QString refusalOf(const std::string& text) {
        try {
            parseDocument(text, "x.lockstep");
        } catch (const InputError& error) {
            return error.what();
        }
        return "accepted";
    }

    static void compareWithSample(const Document& document) {
        QCOMPARE(document.main.name, "tickets.c");
        QCOMPARE(document.main.line(1), "/* Two clerks sell the same seat – café rules. */");
        QCOMPARE(document.main.line(5), "\tsold++;");
        QCOMPARE(document.includes.size(), 2U);
        QCOMPARE(document.sources().readInclude("office/staff.h"), "#define CLERKS 2\n");
        QVERIFY(!document.folder);
        QVERIFY((document.defines == Defines{{"CLERKS", "3"}}));
        QVERIFY((document.rules == Rules{Model::Tso, true}));
        QCOMPARE(document.schedule, "clerk0 clerk1*2 clerk1.drain");
        QCOMPARE(document.position, 2);
    }

private slots:
    void formatOneIsReadForEver() { compareWithSample(readDocument(sample())); }

    void whatIsWrittenIsReadBack() {
        const std::string text = formatDocument(readDocument(sample()));
        QVERIFY(text.starts_with("{\n  \"format\": 1,\n"));
        compareWithSample(parseDocument(text, "copy.lockstep"));
    }

    void otherEncodingsReadTheSame() {
        const QString text = QString::fromStdString(readFile(sample(), 10'000)).replace("\n", "\r\n");
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.lockstep").toStdString();
        for (const QByteArray& bytes : {wide, QByteArray("\xef\xbb\xbf" + text.toUtf8()),
                                        QString(text).replace(' ', QChar::Nbsp).toUtf8()}) {
            saveAtomically(path, bytes.toStdString());
            compareWithSample(readDocument(path));
            QVERIFY(readDocument(path).warnings.empty());
        }
    }

    void bytesThatAreNotUtf8CostAWarning() {
        const QTemporaryDir top;
        const std::filesystem::path folder = top.path().toStdString();
        saveAtomically(folder / "a.c", "// M\xfcller\n#include \"b.h\"\n");
        saveAtomically(folder / "b.h", "// \xe9\n");
        const Document document = readDocument(folder / "a.c");
        QVERIFY(document.main.text.starts_with("// M\ufffdller\n"));
        QCOMPARE(document.warnings.size(), 2U);
        QVERIFY(document.warnings[1].starts_with("'b.h' has bytes that are not UTF-8."));
    }

    void onlyFormatAndSourceAreNeeded() {
        const Document document =
            parseDocument(R"({"format": 1, "source": "a\r\n\u00a0b", "position": null, "later": [{"x": 1}]})",
                          "x.lockstep");
        QCOMPARE(document.main.name, "x.lockstep");
        QCOMPARE(document.main.text, "a\n\u00a0b");
        QVERIFY(document.rules == Rules{});
        QVERIFY(!document.position);
    }

    void aRefusalNamesTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto with = [](const QString& field) {
            return R"({"format": 1, "source": "", )" + field + "}";
        };
        const auto row = [](const char* name, const QString& text, const QString& cause) {
            QTest::newRow(name) << text << cause;
        };
        row("empty", "", "line 1");
        row("cut short", "{\n\"format\": 1,\n\"sou", "line 3");
        row("array", "[]", "not a JSON object");
        row("no format", R"({"source": ""})", "\"format\"");
        row("newer", R"({"format": 2, "source": []})", "newer Lockstep");
        row("no source", R"({"format": 1})", "no \"source\"");
        row("model", with(R"("model": "arm")"), R"("sc" or "tso")");
        row("races", with(R"("races": 1)"), "\"races\" must");
        row("schedule", with(R"("schedule": ["a"])"), "\"schedule\" must");
        row("negative", with(R"("position": -1)"), "\"position\" must");
        row("far", with(R"("position": 4294967297)"), "\"position\" must");
        row("overflow", with(R"("position": 1e999)"), "too large");
        row("defines", with(R"("defines": {"N": 2})"), "\"defines\" must");
        for (const char* path : {"../a.h", "/a.h", "b/../../a.h", "", ".", "b/"})
            QTest::addRow("path '%s'", path)
                << with(QString(R"("includes": {"%1": ""})").arg(path)) << "inside";
        row("deep", with("\"x\": " + QString(100'000, '[')), "deep");
        row("huge", with(QString(5'000'000, ' ')), "too large");
    }

    void aRefusalNamesTheCause() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const QString refusal = refusalOf(text.toStdString());
        QVERIFY2(refusal.contains("x.lockstep") && refusal.contains(cause), qPrintable(refusal));
    }

    void bracketsInTheSourceAreNotNesting() {
        const Document document{.main = {"a.c", "\"\\" + std::string(100, '{')}};
        QCOMPARE(parseDocument(formatDocument(document), "a.lockstep").main.text, document.main.text);
    }

    void whatCouldNotBeReadIsNotWritten() {
        QVERIFY_THROWS_EXCEPTION(InputError, formatDocument({.main = {"a.c", std::string(2'000'000, 'x')}}));
    }

    void aSavedFileNeedsNoFolder() {
        const QTemporaryDir temporary;
        const fs::path folder = temporary.path().toStdString() + "/lesson";
        const Texts wanted{{"a.h", "#include \"sub/b.h\"\n"},
                           {"sub/b.h", "#include \"c.h\"\n#include \"../a.h\"\n"},
                           {"sub/c.h", "int c;\n"},
                           {"inactive.h", ""}};
        for (const auto& [path, text] : wanted) write(folder / path, text);
        write(folder / "commented.h", "");
        write(folder / "../outside.h", "");
        write(folder / "main.c",
              "not C @\n # /* c */ include \"./a.h\"\n#if 0\n#include \"inactive.h\"\n#endif\n"
              "/*\n#include \"commented.h\"\n*/\n#include \"missing.h\"\n#include \"../outside.h\"\n");

        const Document saved = parseDocument(formatDocument(readDocument(folder / "main.c")), "x.lockstep");
        QCOMPARE(saved.main.name, "main.c");
        QVERIFY(saved.includes == wanted);
    }

    void heldIncludesComeBeforeTheFolders() {
        const QTemporaryDir temporary;
        const fs::path folder = temporary.path().toStdString();
        write(folder / "a.h", "disk");
        write(folder / "b.h", "disk");
        const IncludeReader read =
            Document{.includes = {{"a.h", "held"}}, .folder = folder}.sources().readInclude;
        QCOMPARE(read("a.h"), "held");
        QCOMPARE(read("b.h"), "disk");
        QVERIFY_THROWS_EXCEPTION(InputError, read("c.h"));
    }
};

} // namespace lockstep::race

QTEST_APPLESS_MAIN(lockstep::race::DocumentTest)
#include "document_test.moc"
