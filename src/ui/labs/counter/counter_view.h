#pragma once

#include "threads/labs/counter/counter_scene.h"
#include "ui/lab/scene_view.h"

namespace lockstep::ui {

class CounterView : public lockstep::ui::SceneView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(lockstep::ui::Rows* gauges READ gauges CONSTANT)
    Q_PROPERTY(lockstep::ui::Chart* drift READ drift CONSTANT)
    Q_PROPERTY(QString count MEMBER count_ NOTIFY changed)
    Q_PROPERTY(QString exact MEMBER exact_ NOTIFY changed)
    Q_PROPERTY(QString lock MEMBER lock_ NOTIFY changed)
    Q_PROPERTY(bool lockHeld MEMBER lockHeld_ NOTIFY changed)
    Q_PROPERTY(QString gaugeTitle MEMBER gaugeTitle_ NOTIFY changed)
    Q_PROPERTY(bool percpu MEMBER percpu_ NOTIFY changed)

    Q_PROPERTY(int limit MEMBER limit_ NOTIFY changed)
    Q_PROPERTY(bool limitIsLive MEMBER limitIsLive_ NOTIFY changed) // false in the past and in a capture
    Q_PROPERTY(double lowest MEMBER lowest_ NOTIFY changed)         // of the plot, in pages
    Q_PROPERTY(double highest MEMBER highest_ NOTIFY changed)

public:
    using SceneView::SceneView;

    Rows* gauges() { return &gauges_; }
    Chart* drift() { return &drift_; }

    // Keeps it within the plot, so that the plot does not rescale under the pointer.
    Q_INVOKABLE void dragLimit(double pages);

signals:
    void changed();
    void poured(int thread, const QString& amount);

protected:
    void refresh() override;

private:
    struct Sample {
        double x;
        double cheap;
        double exact;
        double limit;
        double bound;
        double zone;
    };

    void showScene(const threads::CounterScene& shown);
    [[nodiscard]] QList<Sample> recordedSamples(ChartSpec& spec) const;
    [[nodiscard]] QList<Sample> measuredSamples(ChartSpec& spec) const;
    void showDrift(ChartSpec spec, const QList<Sample>& samples);

    Rows gauges_{"thread", "label", "delta", "uncounted", "fill", "status", "holds", "waits"};
    Chart drift_;
    QString count_;
    QString exact_;
    QString lock_;
    QString gaugeTitle_;
    bool lockHeld_ = false;
    bool percpu_ = true;
    bool sums_ = true;
    bool limitIsLive_ = true;
    int limit_ = 0;
    int lastPosition_ = 0;
    double lowest_ = 0;
    double highest_ = 1;
};

} // namespace lockstep::ui
