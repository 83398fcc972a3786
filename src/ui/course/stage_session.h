#pragma once

#include "race/compiler/litmus_text.h"
#include "race/scenario/built_ins.h"
#include "ui/controls/text.h"
#include "ui/race/race_session.h"

namespace lockstep::ui {

// Where a lesson or a challenge puts its scenario, so that the editor keeps what the user has in it.
class StageSession : public lockstep::ui::RaceSession {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("App has one")

public:
    using RaceSession::moment;
    using RaceSession::RaceSession;

    void present(const race::Document& document, bool withheld) {
        const race::Heading said = race::headingOf(document.main.text);
        // After its colon a title says what goes wrong, which is what the student is about to be asked.
        heading_ = qs(said.title.empty() ? document.main.name : said.title);
        if (!isLitmus(document.main)) heading_ = heading_.section(':', 0, 0);
        withheld_ = withheld;
        leave();
        outcomes()->setOpen(false);
        outcomes()->setProgram(nullptr);
        open(document);
    }

    // Opens a copy of this moment in the editor.
    Q_INVOKABLE void edit() {
        if (!withheld_) editor_.show(moment(), true);
    }
};

} // namespace lockstep::ui
