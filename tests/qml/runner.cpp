#include <QApplication>
#include <QDir>
#include <QQmlEngine>
#include <QtQuickTest>

#include "ui/window.h"

// What the QML tests need to know of the process.
class Probe : public QObject {
    Q_OBJECT

public:
    Q_INVOKABLE [[nodiscard]] static int workerThreads() {
        int workers = 0;
        const QDir tasks("/proc/self/task");
        for (const QString& task : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile name(tasks.filePath(task + "/comm"));
            if (name.open(QIODevice::ReadOnly) && name.readAll().startsWith("worker ")) ++workers;
        }
        return workers;
    }
};

class Setup : public QObject {
    Q_OBJECT

public slots:
    void qmlEngineAvailable(QQmlEngine* engine) {
        engine->addImportPath("qrc:/qt/qml");
        engine->globalObject().setProperty("process", engine->newQObject(new Probe));
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv); // the plots are widgets
    lockstep::ui::prepareQuick();
    Setup setup;
    return quick_test_main_with_setup(argc, argv, "lockstep", nullptr, &setup);
}

#include "runner.moc"
