#pragma once

#include <QObject>
#include <QPointer>

#include "ui/lab/lab_session.h"

namespace lockstep::ui {

// Turns the scene under a session's cursor into rows for QML. Each lab derives its own.
class SceneView : public QObject {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(lockstep::ui::LabSession* session READ session WRITE setSession NOTIFY sessionChanged)

public:
    using QObject::QObject;

    [[nodiscard]] LabSession* session() const { return session_; }

    void setSession(LabSession* session) {
        for (QObject* source : std::as_const(sources_)) source->disconnect(this);
        session_ = session;
        sources_.clear();
        if (session != nullptr) {
            sources_ = {session, session->player(), session->monitor()};
            connect(session, &LabSession::changed, this, &SceneView::refresh);
            connect(session->player(), &Player::moved, this, &SceneView::refresh);
            connect(session->monitor(), &Monitor::updated, this, &SceneView::refresh);
            connect(session, &QObject::destroyed, this, [this] { sources_.clear(); });
            refresh();
        }
        emit sessionChanged();
    }

signals:
    void sessionChanged();

protected:
    virtual void refresh() = 0;

    // Null at full speed, unless a capture is shown.
    template <class SceneType>
    [[nodiscard]] const SceneType* scene() const {
        return dynamic_cast<const SceneType*>(session_->player()->scene());
    }

private:
    QPointer<LabSession> session_;
    QObjectList sources_;
};

} // namespace lockstep::ui
