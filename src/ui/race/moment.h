#pragma once

#include <QString>

#include "race/stepping/inspector.h"
#include "race/stepping/narration.h"
#include "race/stepping/prospect.h"

namespace lockstep::ui {

// A run at its cursor, as the views need it.
struct Moment {
    const race::Run& run;
    race::Inspector look;
    std::vector<race::Prospect> prospects; // of each actor

    [[nodiscard]] const race::Machine& machine() const { return run.machine(); }
    [[nodiscard]] const race::Program& program() const { return run.machine().program(); }
    [[nodiscard]] const race::State& state() const { return run.shown(); }
    [[nodiscard]] const race::Run::Step* lastStep() const {
        return run.position() == 0 ? nullptr : &run.step(run.position() - 1);
    }
};

// A task's letter: A to Z, then AA.
inline QString letterOf(int task) {
    const QChar last(u'A' + task % 26);
    return task < 26 ? QString(last) : letterOf(task / 26 - 1) + last;
}

// Its colour in the theme. RCU has the helpers' grey.
inline int hueOf(const race::Program& program, int task) {
    return task == program.callbackTask() ? -1 : task;
}

} // namespace lockstep::ui
