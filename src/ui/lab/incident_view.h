#pragma once

#include <QObject>
#include <QStringList>
#include <QTimer>

#include <memory>

#include "threads/lab/comparison.h"
#include "ui/controls/rows.h"

namespace lockstep::ui {

// A lab's incident for QML: its published figures, and the comparison of its variants on this machine.
class IncidentView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session of a lab with an incident has one")
    Q_PROPERTY(QString trade MEMBER trade_ CONSTANT)
    Q_PROPERTY(QString fixHelp MEMBER fixHelp_ CONSTANT)
    Q_PROPERTY(int before MEMBER before_ CONSTANT) // places among the variants
    Q_PROPERTY(int fix MEMBER fix_ CONSTANT)

    Q_PROPERTY(QList<QString> publishedColumns MEMBER publishedColumns_ CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* published READ published CONSTANT)
    Q_PROPERTY(QString publishedMachine MEMBER publishedMachine_ CONSTANT)
    Q_PROPERTY(QString source MEMBER source_ CONSTANT)
    Q_PROPERTY(QString caveat MEMBER caveat_ CONSTANT)

    Q_PROPERTY(lockstep::ui::Rows* stakes READ stakes CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* bars READ bars CONSTANT)
    Q_PROPERTY(bool running READ running NOTIFY changed)
    Q_PROPERTY(double share MEMBER share_ NOTIFY changed)
    Q_PROPERTY(int rounds MEMBER rounds_ NOTIFY changed)
    Q_PROPERTY(QString status MEMBER status_ NOTIFY changed)
    Q_PROPERTY(QString conditions MEMBER conditions_ NOTIFY changed)
    Q_PROPERTY(QString warnings MEMBER warnings_ NOTIFY changed)
    Q_PROPERTY(QString failure MEMBER failure_ NOTIFY changed)

public:
    IncidentView(const threads::Lab& lab, QObject* parent);

    void compare(const threads::Config& config, const Host& host);
    void cancel(); // keeps what has been measured

    Rows* published() { return &published_; }
    Rows* stakes() { return &stakes_; }
    Rows* bars() { return &bars_; }
    [[nodiscard]] bool running() const { return comparison_ != nullptr; }

signals:
    void changed();

private:
    void poll();
    void showBars(const std::vector<threads::Round>& rounds);

    const threads::Lab& lab_;
    std::vector<threads::Stake> columns_; // the gains, then the prices
    std::unique_ptr<threads::Comparison> comparison_;
    QTimer timer_;

    QString trade_;
    QString fixHelp_;
    int before_;
    int fix_;
    QStringList publishedColumns_;
    Rows published_{"label", "values"};
    QString publishedMachine_;
    QString source_;
    QString caveat_;

    Rows stakes_{"title", "isGain", "reading", "help"};
    Rows bars_{"key", "stake", "variant", "isGain", "fill", "least", "most", "value", "ratio", "help"};
    double share_ = 0;
    int rounds_ = 0;
    QString status_;
    QString conditions_;
    QString warnings_;
    QString failure_;
};

} // namespace lockstep::ui
