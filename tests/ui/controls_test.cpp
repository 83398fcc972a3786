#include <QAbstractItemModelTester>
#include <QPainter>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickWindow>
#include <QSignalSpy>
#include <QTest>

#include <memory>
#include <random>

#include "ui/controls/rows.h"
#include "ui/controls/text.h"
#include "ui/plot/item_painter.h"
#include "ui/shell/window.h"

using namespace lockstep::ui;

namespace {

QStringList namesIn(const Rows& rows) {
    QStringList names;
    for (int row = 0; row < rows.count(); ++row) names << rows.data(rows.index(row), Qt::UserRole).toString();
    return names;
}

// The test ui/box_opengl runs there.
bool onXServer() {
    return QGuiApplication::platformName() == "xcb";
}

void expectWarning(const QString& words) {
    QTest::ignoreMessage(QtWarningMsg, QRegularExpression(QRegularExpression::escape(words)));
}

} // namespace

class ControlsTest : public QObject {
    Q_OBJECT

    QQmlEngine engine_;

    // An item of 100 by 100 with that inside.
    std::unique_ptr<QQuickItem> itemWith(const QByteArray& contents, const QVariantMap& properties = {}) {
        QQmlComponent component(&engine_);
        component.setData(
            "import QtQuick\nimport QtQuick.Shapes\nimport Lockstep\n"
            "Item { width: 100; height: 100\n" +
                contents + "\n}",
            {});
        QObject* made = component.createWithInitialProperties(properties);
        if (made == nullptr) qFatal("%s", qPrintable(component.errorString()));
        return std::unique_ptr<QQuickItem>(qobject_cast<QQuickItem*>(made));
    }

    QImage exported(const QByteArray& contents) {
        QImage image(100, 100, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        paintChildren(painter, *itemWith(contents));
        painter.end();
        return image;
    }

private slots:
    void initTestCase() {
        onXServer() ? QQuickWindow::setGraphicsApi(QSGRendererInterface::OpenGL) : prepareQuick();
        engine_.addImportPath("qrc:/qt/qml");
    }

    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void countsReadAsTheyDoOnTheCommandLine() {
        for (const std::int64_t count : {-1, 0, 1, 2, 130'816})
            QCOMPARE(counted(count, "%1 page", "%1 pages"), qs(lockstep::plural(count, "page")));
    }

    void rowsFollowAnyContentsAndKeepQtsRules() {
        Rows rows{"name", "value"};
        const QAbstractItemModelTester tester(&rows, QAbstractItemModelTester::FailureReportingMode::QtTest);
        std::seed_seq seed{1};
        std::mt19937 random(seed);
        QStringList all{"a", "b", "c", "d", "e", "a"};
        for (int round = 0; round < 200; ++round) {
            std::ranges::shuffle(all, random);
            const QStringList names = all.mid(0, static_cast<qsizetype>(random() % 7));
            QList<QVariantMap> contents;
            for (const QString& name : names) contents.append({{"name", name}, {"value", round}});
            rows.assign(contents);
            QCOMPARE(namesIn(rows), names);
            for (int row = 0; row < rows.count(); ++row)
                QCOMPARE(rows.data(rows.index(row), Qt::UserRole + 1).toInt(), round);
        }
    }

    void rowsReportOnlyWhatChanged() {
        Rows rows{"name", "value"};
        rows.assign({{{"name", "a"}, {"value", 1}}, {{"name", "b"}, {"value", 2}}});
        const QSignalSpy changes(&rows, &Rows::dataChanged);
        const QSignalSpy insertions(&rows, &Rows::rowsInserted);
        rows.assign({{{"name", "a"}, {"value", 1}}, {{"name", "b"}, {"value", 3}}});
        QCOMPARE(insertions.size(), 0);
        QCOMPARE(changes.size(), 1);
        QCOMPARE(changes[0][0].toModelIndex().row(), 1);
        QCOMPARE(changes[0][2].value<QList<int>>(), QList<int>{Qt::UserRole + 1});
    }

    void aMisspeltKeyWarns() {
        Rows rows{"name", "value"};
        expectWarning("Rows {name, value}: a row has the key 'valeu', which is no role");
        expectWarning("a row has no value for 'value'");
        rows.assign({{{"name", "a"}, {"valeu", 1}}});
        QCOMPARE(namesIn(rows), QStringList{"a"});
    }

    void askingForAMisspeltRoleWarns() {
        Rows rows{"name", "value"};
        const QVariantMap row{{"name", "a"}, {"value", 1}};
        rows.assign({row});
        QCOMPARE(rows.valueIn(row, "value").toInt(), 1);
        expectWarning("there is no role 'valeu'");
        QVERIFY(!rows.valueIn(row, "valeu").isValid());
        expectWarning("there is no role 258");
        QVERIFY(!rows.data(rows.index(0), Qt::UserRole + 2).isValid());
    }

    void aDelegateThatAsksForAMisspeltRoleWarns() {
        Rows rows{"name", "value"};
        rows.assign({{{"name", "a"}, {"value", 1}}});
        QString warnings;
        const QObject listener;
        connect(&engine_, &QQmlEngine::warnings, &listener, [&warnings](const QList<QQmlError>& errors) {
            for (const QQmlError& error : errors) warnings += error.description();
        });
        engine_.setOutputWarningsToStandardError(false); // Qt's versions differ in what they say besides
        const auto item = itemWith(
            "id: top; required property Rows rows\n"
            "Repeater { model: top.rows; Item { required property int valeu } }",
            {{"rows", QVariant::fromValue(&rows)}});
        engine_.setOutputWarningsToStandardError(true);
        QVERIFY2(warnings.contains("Required property valeu was not initialized"), qPrintable(warnings));
    }

    void aBoxIsSharpWhenAnAncestorIsScaled() {
        QQuickWindow window;
        window.resize(200, 200);
        const auto item = itemWith(
            "transformOrigin: Item.TopLeft\n"
            "Box { width: 20; height: 20; radius: 8; color: 'red'; outline: 'blue' }");
        item->setParentItem(window.contentItem());
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window, 60'000));
        QCOMPARE(window.rendererInterface()->graphicsApi(),
                 onXServer() ? QSGRendererInterface::OpenGL : QSGRendererInterface::Software);
        QCOMPARE(window.grabWindow().pixelColor(10, 10), QColor(Qt::red));

        item->setScale(10);
        const QImage zoomed = window.grabWindow();
        QCOMPARE(zoomed.pixelColor(10, 10), QColor(Qt::white)); // outside the corner
        QCOMPARE(zoomed.pixelColor(8, 100), QColor(Qt::blue));
        QCOMPARE(zoomed.pixelColor(11, 100), QColor(Qt::red));
    }

    void theExporterWarnsOfWhatItCannotPaint_data() {
        QTest::addColumn<QString>("contents");
        QTest::addColumn<QString>("warning");
        QTest::newRow("item") << "TextEdit { text: 'lost' }" << "the item QQuickTextEdit";
        QTest::newRow("path") << "Shape { ShapePath { PathArc { x: 9; y: 9; radiusX: 9; radiusY: 9 } } }"
                              << "the path element QQuickPathArc";
        QTest::newRow("gradient") << "Rectangle { gradient: Gradient {} }"
                                  << "the gradient of QQuickRectangle";
    }

    void theExporterWarnsOfWhatItCannotPaint() {
        QFETCH(const QString, contents);
        QFETCH(const QString, warning);
        expectWarning(warning);
        exported(contents.toUtf8());
    }

    void theExporterPassesOverWhatDoesNotShow() {
        QCOMPARE(exported("Column { MouseArea {} Repeater {} }\n"
                          "TextEdit { text: 'hidden'; visible: false }\n"
                          "TextEdit { text: 'left out'; readonly property bool exported: false }"),
                 exported(""));
    }

    void theExporterPaintsBordersAndFields() {
        const QByteArray rectangle = "Rectangle { anchors.fill: parent; color: 'red'; ";
        QCOMPARE(exported(rectangle + "}").pixelColor(0, 50), QColor(Qt::red));
        QCOMPARE(exported(rectangle + "border.color: 'blue' }").pixelColor(0, 50), QColor(Qt::blue));
        const QImage field = exported("TextInput { anchors.fill: parent; text: '64' }");
        QVERIFY(field != exported(""));
        QCOMPARE(field, exported("Text { anchors.fill: parent; text: '64' }"));
    }
};

QTEST_MAIN(ControlsTest)
#include "controls_test.moc"
