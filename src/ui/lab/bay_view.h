#pragma once

#include "ui/controls/text.h"
#include "ui/lab/scene_view.h"

namespace lockstep::ui {

// A view for a scene whose threads move between labelled boxes: see Bay.qml and BayToken.qml.
class BayView : public lockstep::ui::SceneView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Each lab derives its own")
    Q_PROPERTY(lockstep::ui::Rows* tokens READ tokens CONSTANT)
    Q_PROPERTY(lockstep::ui::Chart* plot READ plot CONSTANT) // at full speed

public:
    enum Tone { Plain, Asleep, Waiting, Holding };
    Q_ENUM(Tone)

    using SceneView::SceneView;

    Rows* tokens() { return &tokens_; }
    Chart* plot() { return &plot_; }

protected:
    // With more threads than this they stay at home, and only a mark says what each does.
    static constexpr int kMostThatMove = 16;

    struct Spot {
        int bay = 0;
        int slot = 0;
        bool asleep = false;
        bool alarm = false; // its status is bad news
    };

    void seat(const auto& shown, auto spotOf) {
        QList<QVariantMap> rows;
        for (int thread = 0; thread < shown.threads(); ++thread) {
            const Spot spot = spotOf(thread);
            const threads::Lane::Activity activity = shown.lane(thread).activity;
            Tone tone = spot.asleep || activity == threads::Lane::Activity::Sleeping ? Asleep : Plain;
            if (activity == threads::Lane::Activity::Waiting) tone = Waiting;
            if (activity == threads::Lane::Activity::Holding) tone = Holding;
            rows.append({{"thread", thread},
                         {"label", qs(shown.label(thread))},
                         {"hue", session()->player()->hueOf(thread)},
                         {"status", qs(shown.status(thread))},
                         {"bay", spot.bay},
                         {"slot", spot.slot},
                         {"tone", static_cast<int>(tone)},
                         {"alarm", spot.alarm}});
        }
        tokens_.assign(rows);
    }

    void plotOverTime(std::string_view key, const QString& axisTitle) {
        const threads::Metric& metric = session()->config().lab().metric(key);
        plot_.show(qs(metric.label),
                   session()->monitor()->overTime(key, {.title = axisTitle, .unit = metric.unit}));
    }

private:
    Rows tokens_{"thread", "label", "hue", "status", "bay", "slot", "tone", "alarm"};
    Chart plot_;
};

} // namespace lockstep::ui
