#pragma once

#include "threads/labs/rcu/rcu_scene.h"
#include "ui/lab/scene_view.h"

namespace lockstep::ui {

class RcuView : public lockstep::ui::SceneView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(lockstep::ui::Rows* stages READ stages CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* versions READ versions CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* nodes READ nodes CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* readers READ readers CONSTANT)
    Q_PROPERTY(lockstep::ui::Chart* memory READ memory CONSTANT)
    Q_PROPERTY(bool usesRcu MEMBER usesRcu_ NOTIFY changed)
    Q_PROPERTY(bool holding MEMBER holding_ NOTIFY changed)
    Q_PROPERTY(int levels MEMBER levels_ NOTIFY changed)
    Q_PROPERTY(QString updater MEMBER updater_ NOTIFY changed)
    Q_PROPERTY(QString pending MEMBER pending_ NOTIFY changed)
    Q_PROPERTY(QString gracePeriod MEMBER gracePeriod_ NOTIFY changed)
    Q_PROPERTY(QString gpSeq MEMBER gpSeq_ NOTIFY changed)
    Q_PROPERTY(QString writer MEMBER writer_ NOTIFY changed)
    Q_PROPERTY(int inside MEMBER inside_ NOTIFY changed)

public:
    using SceneView::SceneView;

    Rows* stages() { return &stages_; }
    Rows* versions() { return &versions_; }
    Rows* nodes() { return &nodes_; }
    Rows* readers() { return &readers_; }
    Chart* memory() { return &memory_; }

signals:
    void changed();

protected:
    void refresh() override;

private:
    void showVersions(const threads::RcuScene& shown);
    void showTree(const threads::RcuScene& shown);
    void showReaders(const threads::RcuScene& shown);

    // `from` and `to` are fractions of the scene's width.
    Rows stages_{"name", "detail", "help", "more", "from", "to", "segment"};
    Rows versions_{"number", "from", "to", "slot", "places", "freed"};
    Rows nodes_{"node", "level", "name", "from", "to", "childWidth", "bits", "mask"};
    Rows readers_{"thread", "label", "version", "status", "stopped"};
    Chart memory_;
    QString updater_;
    QString pending_;
    QString gracePeriod_;
    QString gpSeq_;
    QString writer_;
    int inside_ = 0;
    int levels_ = 1;
    bool usesRcu_ = true;
    bool holding_ = false;
};

} // namespace lockstep::ui
