// The same programs go to Lockstep and to the C compiler, which must agree.

#include <QProcess>
#include <QTemporaryDir>

#include <random>

#include "base/text_file.h"
#include "race/compiler/macros.h"
#include "race/compiler/preprocessor.h"
#include "race/compiler/values.h"
#include "race/program/bounds.h"

namespace lockstep {
namespace {

using namespace race;
using namespace test;

class Dice {
public:
    int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
    QString pick(const QStringList& choices) { return choices[below(static_cast<int>(choices.size()))]; }

private:
    std::mt19937 random_{qEnvironmentVariable("LOCKSTEP_SEED", "1").toUInt()};
};

// Expressions over a variable of each integer type, in which nothing is undefined.
class Expressions : Dice {
public:
    QString program(int count) {
        static const QStringList kValues{"0",
                                         "1",
                                         "-1",
                                         "127",
                                         "-128",
                                         "40000",
                                         "0x7fffffff",
                                         "0x80000000",
                                         "-2147483647",
                                         "0x7fffffffffffffff",
                                         "0xfedcba9876543210",
                                         "7U",
                                         "-9L"};
        values_ = kValues;
        QString all;
        for (int index = 0; index < count; ++index) {
            all += QString("static void f%1(void) {\n").arg(index);
            for (int name = 0; name < kVariables; ++name)
                all += QString("%1 v%2 = ").arg(pick(types_)).arg(name) + pick(values_) + ";\n";
            all += "put(" + expression(4) + ");\n";
            all += "put(v0 " + pick({"=", "+=", "-=", "*=", "&=", "|=", "^="}) + " ";
            all += expression(2) + ");\n}\n";
        }
        return all + "static void run(void) {" + numbered("f@();", count) + "}\n";
    }

private:
    static constexpr int kVariables = 4;

    QString expression(int depth) {
        if (depth == 0) return pick({"v0", "v1", "v2", "v3", pick(values_)});
        QString form = pick({"(A + B)",
                             "(A - B)",
                             "(A * B)",
                             "(A & B)",
                             "(A | B)",
                             "(A ^ B)",
                             "(A < B)",
                             "(A <= B)",
                             "(A > B)",
                             "(A >= B)",
                             "(A == B)",
                             "(A != B)",
                             "(A && B)",
                             "(A || B)",
                             "(- A)",
                             "(~A)",
                             "(!A)",
                             "((T)A)",
                             "((T)A)",
                             "sizeof(A)",
                             "(A ? B : C)",
                             "(A ?: B)",
                             "({ typeof(A) t = B; t; })",
                             "(A << (B & 31))",
                             "(A >> (B & 31))",
                             "(A / ((B & 1023) + 1))",
                             "(A % (-2 - (B & 1023)))",
                             "(A / (-2 - (B & 7)))",
                             "(+ A * ~B + C)"});
        form.replace('T', pick(types_));
        for (const char hole : {'A', 'B', 'C'}) {
            if (form.contains(hole)) form.replace(hole, expression(depth - 1));
        }
        return form;
    }

    QStringList values_;
    QStringList types_{"bool", "char",     "unsigned char", "short",        "unsigned short",
                       "int",  "unsigned", "long",          "unsigned long"};
};

// Structs and unions with bit-fields, each initialised, changed, copied and read back.
class Layouts : Dice {
public:
    QString program(int count) {
        QString all;
        for (int index = 0; index < count; ++index) all += one().replace('@', QString::number(index));
        return all + "static void run(void) {" + numbered("f@();", count) + "}\n";
    }

private:
    QString one() {
        const bool isUnion = below(5) == 0;
        QString members;
        QString values;
        QString changes;
        QString reads;
        for (int index = 0, count = 1 + below(7); index < count; ++index) {
            const int size = below(4);
            const QString type =
                pick({"signed ", "unsigned "}) + QStringList{"char", "short", "int", "long"}[size];
            const QString name = "m" + QString::number(index);
            if (below(6) == 0) members += type + QString(" : %1; ").arg(below(2) * below(8 << size));
            // Past 32 bits, GCC does arithmetic in the bit-field's own width.
            members += type + " " + name +
                       (below(4) == 0 ? "" : " : " + QString::number(1 + below(std::min(8 << size, 32)))) +
                       "; ";
            const QString value = pick({"1", "-1", "0x5a5a5a5a5a", "-77", "4096"});
            if (below(2) == 0) values.prepend("." + name + " = " + value + ", ");
            changes += "put(s." + name + pick({" = ", " += ", " ^= ", " *= "}) + value + "); put(s." + name +
                       "--); ";
            reads += "put(s." + name + "); ";
        }
        const QString type = isUnion ? "union t@" : "struct t@";
        const QString first = isUnion ? "" : reads; // a union's other bytes are not defined yet
        return type + " { " + members + "};\nstatic void f@(void) { " + pick({"", "static "}) + type +
               " s = { " + values + "}, copy; " + "put(sizeof s); " + first +
               (isUnion
                    ? "s = (" + type + "){}; " + QString(reads).replace("put(", "(").replace(");", ") = 0;")
                    : "") +
               changes + "copy = s; s = copy; " + reads + "}\n";
    }
};

// A few macros that use each other in every way, and some uses of them. Many are wrong.
class MacroPrograms : Dice {
public:
    QString next() {
        QString text;
        for (const QString name : {"A", "B", "F", "G", "V"}) {
            const QString parameters =
                QMap<QString, QString>{{"F", "(x)"}, {"G", "(x, y)"}, {"V", "(x, ...)"}}.value(name);
            const bool plain = parameters.isEmpty();
            QStringList extra{"x", "x", "#x", "x ## 1", "k ## x"};
            if (name == "G") extra << "y" << "x ## y" << "x(y)";
            if (name == "V")
                extra << "__VA_ARGS__" << "#__VA_ARGS__" << ", ## __VA_ARGS__" << "__VA_OPT__(+ x)";
            text += "#undef " + name + "\n#define " + name + parameters + " " +
                    words(2, plain ? QStringList{"k ## 1", "F"} : extra) + "\n";
        }
        return text + words(3, {}) + " ;\n" + words(3, {}) + " ;\n";
    }

private:
    QString words(int depth, const QStringList& extra) {
        QStringList all;
        for (int count = below(4); count > 0; --count) {
            QString word = pick(extra + QStringList{"A", "B", "F", "k", "2", "+", "\"s\""});
            if (depth > 0 && below(2) == 0)
                word = pick({"F(@)", "F (@)", "G(@, @)", "V(@)", "V(@, @, @)", "(@)"});
            for (qsizetype hole = 0; (hole = word.indexOf('@')) >= 0;)
                word.replace(hole, 1, words(depth - 1, extra));
            all << word;
        }
        return all.join(' ');
    }
};

// Blanks are left out, even in strings, where the standard leaves their number open.
QString tokensIn(const std::vector<Token>& tokens) {
    QStringList all;
    for (const Token& token : tokens) all << text(token.text).remove(' ');
    return all.join(' ').trimmed();
}

std::optional<QString> preprocessedHere(const QString& source) {
    Program program;
    program.files.push_back({"s.c", source.toStdString()});
    std::vector<int> mainLines;
    try {
        return tokensIn(preprocess(program.file(0).text, program, {}, mainLines));
    } catch (const Mistake&) {
        return std::nullopt;
    }
}

std::optional<QString> preprocessedByGcc(const QString& source) {
    QProcess process;
    process.start(LOCKSTEP_COMPILER, {"-x", "c", "-E", "-P", "-w", "-"});
    process.write(source.toUtf8());
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000) || process.exitCode() != 0) return std::nullopt;
    const std::string output = process.readAllStandardOutput().toStdString();
    return tokensIn(tokenize(output, 0));
}

QList<qint64> natively(const QString& program) {
    const QTemporaryDir folder;
    const QString binary = folder.filePath("native");
    saveAtomically(folder.filePath("native.c").toStdString(),
                   "#include <stdbool.h>\n#include <stdio.h>\n#include <stddef.h>\n"
                   "static void put(long value) { printf(\"%ld \", value); }\n" +
                       program.toStdString() + "int main(void) { run(); }\n");
    QProcess process;
    process.start(LOCKSTEP_COMPILER,
                  {"-x", "c", "-w", "-fwrapv", "-fsigned-char", binary + ".c", "-o", binary});
    if (!process.waitForFinished(120'000) || process.exitCode() != 0) return {};
    process.start(binary, QStringList());
    if (!process.waitForFinished(120'000)) return {};
    QList<qint64> values;
    for (const QByteArray& word : process.readAll().trimmed().split(' ')) values << word.toLongLong();
    return values;
}

} // namespace

class AgainstGccTest : public QObject {
    Q_OBJECT

private slots:
    void sequentialCodeAgreesWithTheCCompiler_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("written") << text(
            readFile(LOCKSTEP_ROOT "/tests/race/compiler/sequential.c", limits::kFileBytes));
        QTest::newRow("extensions") << text(
            readFile(LOCKSTEP_ROOT "/tests/race/compiler/extensions.c", limits::kFileBytes));
        QTest::newRow("layouts") << Layouts().program(50);
        QTest::newRow("expressions") << Expressions().program(400);
    }
    void sequentialCodeAgreesWithTheCCompiler() {
        QFETCH(const QString, program);
        const QList<qint64> expected = natively(program);
        QVERIFY2(expected.size() > 100, "the C compiler's build did not run");
        const auto machine = machineOf(
            "long results[2000]; int used;\n"
            "static void put(long value) { results[used++] = value; }\n" +
            program + "SETUP { run(); } THREAD(t) { }");
        QCOMPARE(valuesOf(machine, "used"), {expected.size()});
        QCOMPARE(valuesOf(machine, "results", static_cast<std::size_t>(expected.size())), expected);
    }

    void macrosExpandAsInGcc() {
        MacroPrograms programs;
        int accepted = 0;
        for (int round = 0; round < 200; ++round) {
            const QString source = programs.next();
            const std::optional<QString> ours = preprocessedHere(source);
            const std::optional<QString> theirs = preprocessedByGcc(source);
            // GCC also finds fault with an argument that only a skipped __VA_OPT__ would have used.
            if (!theirs && source.contains("__VA_OPT__")) continue;
            QVERIFY2(ours == theirs,
                     qPrintable(source + ours.value_or("(refused)") + "\n" + theirs.value_or("(refused)")));
            accepted += ours ? 1 : 0;
        }
        QVERIFY(accepted > 50 && accepted < 200);
    }
};

} // namespace lockstep

QTEST_APPLESS_MAIN(lockstep::AgainstGccTest)
#include "against_gcc_test.moc"
