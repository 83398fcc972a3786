#pragma once

#include <array>

#include "race/scenario/built_ins.h"
#include "ui/controls/text.h"
#include "ui/lab/guide.h"
#include "ui/race/race_session.h"

namespace lockstep::ui {

// The credential cache's variants in the order of their story, which resources/guides/trond.md tells. Each
// section there has a heading and then its text.
class TrondSession : public lockstep::ui::RaceSession {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("App has one")
    Q_PROPERTY(QList<QString> variants MEMBER variants_ CONSTANT)
    Q_PROPERTY(QList<QString> headings MEMBER headings_ CONSTANT)
    Q_PROPERTY(int variant READ variant WRITE setVariant NOTIFY changed)

public:
    explicit TrondSession(Editor& editor) : RaceSession(editor) {
        for (const Chapter& chapter : kChapters) {
            variants_ << qs(chapter.variant);
            headings_ << guideSection("trond", variants_.back()).section('\n', 0, 0);
        }
    }

    [[nodiscard]] int variant() const { return variant_; }

    void setVariant(int index) {
        if (index < 0 || index >= variants_.size()) return;
        variant_ = index;
        const QStringList lines = guideSection("trond", variants_[index]).split('\n');
        heading_ = lines.value(0);
        story_ = lines.mid(1).join(' ');
        const Chapter& chapter = kChapters.at(static_cast<std::size_t>(index));
        race::Document document = builtInOf(chapter.variant);
        document.rules.model = chapter.model;
        document.defines = {{"LOOKUPS", std::to_string(chapter.lookups)}};
        open(std::move(document));
    }

    void prepare(const request::Page& page) override {
        const auto& wanted = std::get<request::TrondPage>(page);
        const std::string name = wanted.variant.value_or(std::string(kChapters.front().variant));
        setVariant(static_cast<int>(variants_.indexOf(qs(name))));
        // A schedule means what it does on the command line, whatever the story opens with.
        if (wanted.options.schedule) open(builtInOf(name));
        apply(wanted.options, wanted.mode);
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
    // A variant, and the least that it takes to show what its section is about.
    struct Chapter {
        std::string_view variant;
        race::Model model;
        int lookups;
    };

    static constexpr std::array kChapters{
        Chapter{"locked", race::Model::Sc, 1},       Chapter{"v1", race::Model::Sc, 1},
        Chapter{"v2", race::Model::Sc, 1},           Chapter{"v2-null", race::Model::Sc, 2},
        Chapter{"inc-not-zero", race::Model::Sc, 2}, Chapter{"inc-not-zero-dec", race::Model::Sc, 1},
        Chapter{"ordered", race::Model::Tso, 1},     Chapter{"ordered-nomb", race::Model::Tso, 1},
        Chapter{"upstream", race::Model::Sc, 2},
    };

    static race::Document builtInOf(std::string_view variant) {
        return race::findBuiltIn(std::string(request::TrondPage::kFamily) + "/" + std::string(variant))
            ->document;
    }

    QList<QString> variants_, headings_;
    int variant_ = -1;
};

} // namespace lockstep::ui
