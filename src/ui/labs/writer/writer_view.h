#pragma once

#include "threads/labs/writer/writer_scene.h"
#include "ui/lab/bay_view.h"

namespace lockstep::ui {

class WriterView : public lockstep::ui::BayView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(lockstep::ui::Rows* writes READ writes CONSTANT)
    Q_PROPERTY(lockstep::ui::Rows* meters READ meters CONSTANT)
    Q_PROPERTY(int encryptors MEMBER encryptors_ NOTIFY changed)
    Q_PROPERTY(int tasks MEMBER tasks_ NOTIFY changed)
    Q_PROPERTY(int waiting MEMBER waiting_ NOTIFY changed)
    Q_PROPERTY(int depth MEMBER depth_ NOTIFY changed)
    Q_PROPERTY(int submitted MEMBER submitted_ NOTIFY changed)
    Q_PROPERTY(bool needResched MEMBER needResched_ NOTIFY changed)
    Q_PROPERTY(bool lockedUp MEMBER lockedUp_ NOTIFY changed)

public:
    enum Place { Encryptors, Sleepers, RunQueue, OnCpu, Tree, Batch };
    Q_ENUM(Place)

    explicit WriterView(QObject* parent = nullptr) : BayView(parent) {}

    Rows* writes() { return &writes_; }
    Rows* meters() { return &meters_; }

signals:
    void changed();

protected:
    void refresh() override;

private:
    void showWrites(const threads::WriterScene& shown);
    void showMeters(const threads::WriterScene& shown);

    Rows writes_{"serial", "sector", "bay", "slot"};
    Rows meters_{"name", "reading", "fill", "alarm", "help"};
    int encryptors_ = 0;
    int tasks_ = 0;
    int waiting_ = 0;
    int depth_ = 0;
    int submitted_ = 0;
    bool needResched_ = false;
    bool lockedUp_ = false;
};

} // namespace lockstep::ui
