#pragma once

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <utility>

namespace lockstep::ui {

struct CancelFlag {
    std::atomic<bool> cancelled{false};
};

// Runs work on a thread of its own, one piece at a time, and hands the results to the window's thread.
// Each run has a number, and only the latest number is wanted: whatever an earlier run sends is dropped.
//
// `Shared` is what both threads can see of a run: an atomic `cancelled`, and any counters of progress.
//
// Declare a Job as its owner's last member. It is then destroyed first, and waits for its thread while all
// that the work uses is still there. Nothing is delivered after that.
template <class Shared = CancelFlag>
class Job {
public:
    using Failed = std::function<void(const QString& why)>;

    // What the work is given.
    class Run : public Shared {
    public:
        Run(Job& job, std::uint64_t number) : job_(job), number_(number) {}

        // Calls `action` on the window's thread, if this run is still wanted by then.
        void post(std::function<void()> action) const {
            job_.post([&job = job_, number = number_, action = std::move(action)] {
                if (job.wanted_ == number) action();
            });
        }

    private:
        Job& job_;
        std::uint64_t number_;
    };

    Job() { thread_.setMaxThreadCount(1); }
    ~Job() {
        abandon();
        thread_.waitForDone();
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    // From start() until its result is delivered or abandoned.
    [[nodiscard]] bool running() const { return run_ != nullptr; }
    [[nodiscard]] const Shared* progress() const { return run_.get(); } // null unless it is running

    // Abandons the last run, and calls work(Run&) on the job's thread. Then, on this thread, it calls
    // deliver(the result), or fail(what the work threw).
    template <class Work, class Deliver>
    void start(Work work, Deliver deliver, Failed fail) {
        abandon();
        run_ = std::make_shared<Run>(*this, wanted_);
        thread_.start([this, run = run_, number = wanted_.load(), work = std::move(work),
                       deliver = std::move(deliver), fail = std::move(fail)]() mutable {
            if (wanted_ != number) return; // it was abandoned while it waited its turn
            try {
                run->post([this, deliver, result = work(*run)]() mutable {
                    retire();
                    deliver(std::move(result));
                });
            } catch (const std::exception& error) {
                run->post([this, fail, why = QString::fromUtf8(error.what())] {
                    retire();
                    fail(why);
                });
            }
        });
    }

    // For work that must not be lost, such as a write: it runs after all that came before it, and neither
    // abandon() nor the destructor skips it. `done` gets what it threw, or "".
    void enqueue(std::function<void()> work, Failed done) {
        thread_.start([this, work = std::move(work), done = std::move(done)] {
            QString why;
            try {
                work();
            } catch (const std::exception& error) {
                why = QString::fromUtf8(error.what());
            }
            post([done, why] { done(why); });
        });
    }

    // Asks the work to end early. What it returns is still delivered.
    void cancel() {
        if (run_) run_->cancelled = true;
    }

    // Asks the work to end early, and drops its result. It does not wait.
    void abandon() {
        cancel();
        retire();
    }

    // Waits for all the work, and delivers at once. The thread ends too, so the next run gets a new one,
    // with the affinity mask that the window's thread has then.
    void finish() {
        thread_.waitForDone();
        QCoreApplication::sendPostedEvents(&inbox_, QEvent::MetaCall);
    }

private:
    void post(std::function<void()> action) {
        QMetaObject::invokeMethod(&inbox_, std::move(action), Qt::QueuedConnection);
    }

    void retire() {
        run_.reset();
        ++wanted_;
    }

    std::atomic<std::uint64_t> wanted_{0};
    std::shared_ptr<Run> run_;
    QObject inbox_; // Qt discards what is posted to it when it is destroyed
    QThreadPool thread_;
};

} // namespace lockstep::ui
