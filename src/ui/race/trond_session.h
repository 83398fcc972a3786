#pragma once

#include "race/scenario/built_ins.h"
#include "ui/controls/text.h"
#include "ui/lab/guide.h"
#include "ui/race/race_session.h"

namespace lockstep::ui {

// The credential cache's variants in the order of their story, which resources/guides/trond.md tells. Each
// section there has a heading, then the flags that it opens with, then its text.
class TrondSession : public lockstep::ui::RaceSession {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("App has one")
    Q_PROPERTY(QList<QString> variants MEMBER variants_ CONSTANT)
    Q_PROPERTY(QList<QString> headings MEMBER headings_ CONSTANT)
    Q_PROPERTY(int variant READ variant WRITE setVariant NOTIFY changed)

public:
    explicit TrondSession(Editor& editor) : RaceSession(editor) {
        for (const race::BuiltIn& scenario : race::builtIns()) {
            if (scenario.family != "credcache") continue;
            variants_ << qs(scenario.variant);
            headings_ << guideSection("trond", variants_.back()).section('\n', 0, 0);
        }
    }

    [[nodiscard]] QString title() const override { return "The Trond race"; }
    [[nodiscard]] int variant() const { return variant_; }

    void setVariant(int index) {
        if (index < 0 || index >= variants_.size()) return;
        variant_ = index;
        const QStringList lines = guideSection("trond", variants_[index]).split('\n');
        heading_ = lines.value(0);
        story_ = lines.mid(2).join(' ');
        race::Document document = race::findBuiltIn("credcache/" + variants_[index].toStdString())->document;
        document.rules.model =
            lines.value(1).section(' ', 0, 0) == "tso" ? race::Model::Tso : race::Model::Sc;
        document.defines = {race::parseDefine(lines.value(1).section(' ', 1).toStdString())};
        open(std::move(document));
    }

    void prepare(const WindowRequest& request) override {
        setVariant(static_cast<int>(variants_.indexOf(qs(request.variant.value_or("locked")))));
        // A schedule means what it does on the command line, whatever the story opens with.
        if (request.schedule) open(race::findBuiltIn(*request.file)->document);
        applyFlags(request);
    }

    void enter() override {
        if (variant_ < 0) setVariant(0);
        RaceSession::enter();
    }

    void show(const QString& name) override {
        setVariant(static_cast<int>(variants_.indexOf(name.section('/', 1))));
    }

    // Opens a copy of this moment in the editor.
    Q_INVOKABLE void edit() { editor_.show(moment(), true); }

private:
    QList<QString> variants_, headings_;
    int variant_ = -1;
};

} // namespace lockstep::ui
