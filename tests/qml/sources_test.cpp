// Reads the window's QML, a line at a time, for sizes that bypass the theme and text that bypasses qsTr.

#include <QDirIterator>
#include <QFile>
#include <QRegularExpression>
#include <QTest>

// It comes first because moc cannot read past a raw string with a quote in it.
class SourcesTest : public QObject {
    Q_OBJECT

private slots:
    static void sizesComeFromTheTheme();
    static void shownTextGoesThroughQsTr();
    static void aLiteralSizeIsNoticed();
    static void untranslatedTextIsNoticed();
};

namespace {

bool matches(const QString& text, const QString& pattern) {
    return text.contains(QRegularExpression(pattern));
}

QString withoutComment(QString line) {
    static const QRegularExpression comment(R"re(^((?:"(?:\\.|[^"\\])*"|[^"])*?)\s*//.*$)re");
    return line.replace(comment, "\\1");
}

// A number may be 0, a factor, a threshold, or one more or less than another size.
bool hasLiteralSize(const QString& line) {
    static const QRegularExpression binding(
        R"(\b(?:\w*(?:[pP]ixelSize|pointSize|[sS]pacing|[mM]argins?|[pP]adding)|type|gap): ([^;}]*))");
    static const QRegularExpression number(
        R"((^|[?:,] |m(ax|in)\()-?[1-9][\d.]*(?![\d.]| \*)|[-+] ([2-9]|\d\d+)\s*$)");
    for (auto found = binding.globalMatch(line); found.hasNext();)
        if (found.next().captured(1).contains(number)) return true;
    return false;
}

// Text is any word that is given to a property which shows it, and anything that reads like a sentence.
bool hasUntranslatedText(const QString& line) {
    static const QRegularExpression literal(R"re(["`]((?:\\.|[^"`\\])*)["`])re");
    static const QRegularExpression shownProperty(
        R"(\b(\w*[tT]ext|hints?|title|labels?|notes?|\w*[hH]elp|caption|headline|heading|meaning|answers|)"
        R"(role|name|description|value|status|keys|does): )");
    for (auto found = literal.globalMatch(line); found.hasNext();) {
        const QRegularExpressionMatch match = found.next();
        const QString before = line.left(match.capturedStart());
        const QString text = match.captured(1);
        if (matches(before, R"((qsTr|startsWith|endsWith|replace|split)\($|[=!]== $)")) continue;
        if (matches(before, R"(\b(objectName|sequences?|command): [^;]*$)")) continue;
        if (matches(text, R"(^\w+_\w+$)")) continue; // a name from the kernel
        if (before.contains(shownProperty) && matches(text, R"((?<!\\)[a-z]{2})")) return true;
        if (matches(text, R"(^[A-Z][a-z]|[a-z] | [a-z])")) return true;
    }
    return false;
}

// Each line of the window's QML that `offends`, with its place.
QString offenders(bool (*offends)(const QString&), const QString& exemptFile = {}) {
    QString found;
    int files = 0;
    QDirIterator paths(LOCKSTEP_ROOT "/qml", {"*.qml"}, QDir::Files, QDirIterator::Subdirectories);
    while (paths.hasNext()) {
        QFile file(paths.next());
        if (paths.fileName() == exemptFile) continue;
        if (!file.open(QIODevice::ReadOnly)) return "cannot read " + file.fileName();
        ++files;
        for (int number = 1; !file.atEnd(); ++number) {
            const QString line = withoutComment(QString::fromUtf8(file.readLine()).trimmed());
            if (offends(line)) found += QString("\n%1:%2: ").arg(paths.fileName()).arg(number) + line;
        }
    }
    return files > 0 ? found : "there is no QML to read";
}

} // namespace

void SourcesTest::sizesComeFromTheTheme() {
    const QString found = offenders(hasLiteralSize, "Theme.qml");
    QVERIFY2(found.isEmpty(), qPrintable(found));
}

void SourcesTest::shownTextGoesThroughQsTr() {
    const QString found = offenders(hasUntranslatedText, "Theme.qml");
    QVERIFY2(found.isEmpty(), qPrintable(found));
}

void SourcesTest::aLiteralSizeIsNoticed() {
    for (const char* line : {"font.pixelSize: 13", "Layout.leftMargin: -4", "spacing: wide ? Theme.gap : 6",
                             "property int type: Math.max(12, width / 28)", "anchors.topMargin: height + 8",
                             "Heading { text: name; topPadding: 10 }"})
        QVERIFY2(hasLiteralSize(line), line);
    for (const char* line : {"spacing: 0", "padding: 2 * Theme.gap", "font.pixelSize: card.type - 1",
                             "font.pixelSize: width > 330 ? Theme.leadFont : Theme.noteFont", "width: 40"})
        QVERIFY2(!hasLiteralSize(line), line);
}

void SourcesTest::untranslatedTextIsNoticed() {
    for (const char* line :
         {R"(text: "asleep")", R"(labels: [qsTr("Step"), "edit"])", R"(hint: qsTr("Step") + " of " + last)",
          R"(complain("Nothing was pasted");)", "text: `${count} left`"})
        QVERIFY2(hasUntranslatedText(line), line);
    for (const char* line : {R"(text: qsTr("Step %1").arg(name))", R"(text: kind === "fault" ? "!" : "\n")",
                             R"(objectName: "drop target")", R"(title: "lock_stat")"})
        QVERIFY2(!hasUntranslatedText(line), line);
    QCOMPARE(withoutComment(R"(text: "a // b" // "Why")"), R"(text: "a // b")");
}

QTEST_GUILESS_MAIN(SourcesTest)
#include "sources_test.moc"
