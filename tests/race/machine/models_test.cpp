#include "race/machine/models.h"

#include <QTest>

#include "base/input_error.h"

namespace lockstep::race {

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void everyModelIsFoundByItsName() {
        for (const ModelTraits& traits : kModels) {
            QCOMPARE(parseModel("--model", traits.name), traits.model);
            QVERIFY(!traits.title.empty() && !traits.description.empty() && !traits.caveat.empty());
            QVERIFY(traits.whenViolated.find("{}") != std::string_view::npos);
        }
    }

    void anUnknownNameIsRefusedWithTheChoices() {
        QVERIFY(!findModel("TSO"));
        QString message;
        try {
            parseModel("--model", "pso");
        } catch (const InputError& error) {
            message = error.what();
        }
        QCOMPARE(message, "--model cannot be 'pso'. Choose from: sc, tso.");
    }
};

} // namespace lockstep::race

QTEST_APPLESS_MAIN(lockstep::race::ModelsTest)
#include "models_test.moc"
