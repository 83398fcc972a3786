#pragma once

#include <QStringList>

#include <functional>
#include <map>

// What mailers, logs and web pages do to a report.
namespace lockstep::test {

using Damage = std::function<QString(const QString&)>;

inline Damage eachLine(const Damage& damage) {
    return [damage](const QString& text) {
        QStringList lines = text.split('\n');
        for (QString& line : lines) line = damage(line);
        return lines.join('\n');
    };
}

inline Damage cutAt(qsizetype column, const QString& mark = "") {
    return eachLine([=](const QString& line) {
        QStringList pieces;
        for (qsizetype at = 0; at < line.size(); at += column) pieces << line.mid(at, column);
        return pieces.join(mark + "\n");
    });
}

inline Damage wrapAt(qsizetype column) {
    return eachLine([column](QString line) {
        QString wrapped;
        for (qsizetype space = 0; line.size() > column && (space = line.lastIndexOf(' ', column)) > 0;) {
            wrapped += line.left(space) + "\n";
            line = line.mid(space).trimmed();
        }
        return wrapped + line;
    });
}

inline std::map<QString, Damage> allDamage() {
    const Damage quote = eachLine([](const QString& line) { return "> > " + line; });
    std::map<QString, Damage> all{
        {"quoted", quote},
        {"logged", eachLine([](const QString& line) { return "[  412.104233][  T981] " + line; })},
        {"syslog", eachLine([](const QString& line) { return "Dec  5 08:56:44 box kernel: " + line; })},
        {"blanks collapsed", eachLine([](const QString& line) { return line.simplified(); })},
        {"indentation lost", eachLine([](const QString& line) { return line.trimmed(); })},
        {"coloured", eachLine([](const QString& line) { return "\x1b[31m" + line + "\x1b[m"; })},
        {"CRLF", [](QString text) { return text.replace("\n", "\r\n"); }},
        {"no-break spaces", [](QString text) { return text.replace(' ', QChar(0xa0)); }},
        {"HTML", [quote](const QString& text) { return quote(text).toHtmlEscaped(); }},
        {"soft breaks", cutAt(75, "=")},
        {"quoted-printable",
         [quote](const QString& text) { return cutAt(75, "=")(quote(text).replace("=", "=3D")); }},
        {"fenced",
         [](const QString& text) {
             return "Hello,\n\nit is 35% slower: 2 of 3 runs.\n```\n" + text + "```\nThanks,\n-- \n2.39.2\n";
         }},
        {"cut, then quoted", [quote](const QString& text) { return quote(cutAt(72)(text)); }},
        {"quoted, then cut", [quote](const QString& text) { return cutAt(78)(quote(text)); }},
        {"wrapped, then quoted", [quote](const QString& text) { return quote(wrapAt(72)(text)); }}};
    // %1 counts the lines, and so changes its width.
    for (const QString prefix :
         {"2026-03-04T05:06:07.%1Z ", "node-7: ", "web_1  | ",
          "Mar  4 05:06:07 box run.sh[%1]: ", "[pod/a-5f/main] ", "05:06:07 ", "1772600767.%1 ",
          "out.txt:%1:", "%1\t", "# ", "INFO ", "stdout ", "+", "I0304 05:06:07.%1  12 main.go:88] ",
          "03-04 05:06:07.1 %1 2 D Bench  : ", "(worker pid=%1) "}) {
        all["logged as " + prefix] = [prefix](const QString& text) {
            int number = 0;
            return eachLine([&](const QString& line) {
                return QString(prefix).replace("%1", QString::number(++number)) + line;
            })(text);
        };
    }
    all["logged, amid prose, then quoted"] = [quote,
                                              logged = all["logged as node-7: "]](const QString& text) {
        return quote("Hello,\n\nthis is what we got:\n\n" + logged(text) + "\n\nThanks,\nthe team\n");
    };
    for (const int column : {61, 67, 72, 76, 80, 100}) {
        all["cut at " + QString::number(column)] = cutAt(column);
        all["wrapped at " + QString::number(column)] = wrapAt(column);
    }
    return all;
}

} // namespace lockstep::test
