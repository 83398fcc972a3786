#pragma once

#include <QThreadPool>

#include "race/search/budget.h"

namespace lockstep::ui {

// One search at a time behind the window. A result is delivered only if it is still the one that is wanted.
class SearchJob : public QObject {
public:
    SearchJob() { worker_.setMaxThreadCount(1); }
    ~SearchJob() override { abandon(); }

    [[nodiscard]] race::Watch* watch() const { return watch_.get(); } // null unless it is running

    // work(Watch*) runs on another thread, and deliver(its result) on this one.
    template <class Work, class Deliver>
    void start(const Work& work, const Deliver& deliver) {
        abandon();
        watch_ = std::make_shared<race::Watch>();
        worker_.start([this, watch = watch_, work, deliver] {
            QMetaObject::invokeMethod(this, [this, watch, deliver, result = work(watch.get())] {
                if (watch_ != watch) return;
                watch_.reset();
                deliver(result);
            });
        });
    }

    // What has been found by then is still delivered.
    void cancel() {
        if (watch_) watch_->cancelled = true;
    }

    void abandon() {
        cancel();
        watch_.reset();
    }

private:
    std::shared_ptr<race::Watch> watch_;
    QThreadPool worker_; // last, so that it has finished before the rest goes
};

} // namespace lockstep::ui
