#pragma once

#include "threads/labs/rstat/rstat_scene.h"
#include "ui/lab/bay_view.h"

namespace lockstep::ui {

class RstatView : public lockstep::ui::BayView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(lockstep::ui::Rows* cgroups READ cgroups CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* cpus READ cpus CONSTANT)
    Q_PROPERTY(int reclaimers MEMBER reclaimers_ NOTIFY changed)
    Q_PROPERTY(bool crowded MEMBER crowded_ NOTIFY changed)
    Q_PROPERTY(bool hasFlag MEMBER hasFlag_ NOTIFY changed)
    Q_PROPERTY(bool hasCompletion MEMBER hasCompletion_ NOTIFY changed)
    Q_PROPERTY(QString flag MEMBER flag_ NOTIFY changed)     // who set it; empty if it is clear
    Q_PROPERTY(QString holder MEMBER holder_ NOTIFY changed) // empty if there is none
    Q_PROPERTY(int spinners MEMBER spinners_ NOTIFY changed)
    Q_PROPERTY(int sleepers MEMBER sleepers_ NOTIFY changed)
    Q_PROPERTY(QString round MEMBER round_ NOTIFY changed)

public:
    enum Place { Reclaimers, Helpers, Completion, Queue, Holder };
    Q_ENUM(Place)

    explicit RstatView(QObject* parent = nullptr) : BayView(parent) {}

    Rows* cgroups() { return &cgroups_; }
    Rows* cpus() { return &cpus_; }

signals:
    void changed();

protected:
    void refresh() override;

private:
    void showCgroups(const threads::RstatScene& shown);
    void showCpus(const threads::RstatScene& shown);
    [[nodiscard]] Spot spotOf(const threads::RstatScene& shown, int thread) const;

    // `across` and `parentAcross` are fractions of the tree's width.
    Rows cgroups_{"name", "level", "across", "parentAcross", "total", "pending", "touched"};
    Rows cpus_{"cpu", "pending", "visited", "touched"};
    int reclaimers_ = 0;
    bool crowded_ = false;
    bool hasFlag_ = false;
    bool hasCompletion_ = false;
    QString flag_;
    QString holder_;
    int spinners_ = 0;
    int sleepers_ = 0;
    QString round_;
};

} // namespace lockstep::ui
