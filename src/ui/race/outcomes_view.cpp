#include "ui/race/outcomes_view.h"

#include <cmath>

#include "base/units.h"
#include "race/stepping/explanation.h"
#include "race/stepping/final_state.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

constexpr std::size_t kMostOutcomeRows = 500;
constexpr int kMostSourceLines = 2000;
constexpr double kSecondsPerModel = 60;

bool isSameProgram(const race::Program& one, const race::Program& other) {
    return one.defines == other.defines &&
           std::ranges::equal(one.files, other.files, {}, &race::SourceFile::text, &race::SourceFile::text);
}

QList<QString> linesOfThreads(const race::Program& program) {
    std::set<int> functions;
    for (const race::Program::Thread& thread : program.threads) functions.insert(thread.function);
    if (program.finally >= 0) functions.insert(program.finally);
    QList<QString> lines;
    std::set<std::pair<int, int>> taken; // two threads may share a line
    for (const int index : functions) {
        const race::Program::Function& function = program.function(index);
        const QStringList file = qs(program.file(function.at.file).text).split('\n');
        if (!lines.isEmpty()) lines << "";
        for (int line = function.at.line; line <= function.lastLine && lines.size() < kMostSourceLines;
             ++line) {
            if (taken.emplace(function.at.file, line).second) lines << file.value(line - 1);
        }
    }
    return lines;
}

QVariantMap histogramRow(const race::OutcomeRow& row, std::uint64_t rounds) {
    const auto seen = static_cast<double>(row.seen);
    const auto all = static_cast<double>(std::max<std::uint64_t>(rounds, 1));
    const auto reach = [&row](std::size_t model) {
        return QString(std::array{"no", "yes", "?"}[static_cast<std::size_t>(row.reach[model])]);
    };
    return {{"label", qs(row.label)},
            {"fault", row.fault.has_value()},
            {"witness", row.witness},
            {"sc", reach(0)},
            {"tso", reach(1)},
            {"seen", rounds == 0 ? "" : qs(withCommas(static_cast<std::int64_t>(row.seen)))},
            {"share", row.seen == 0 ? "" : qs(threeDigits(100 * seen / all) + "%")},
            {"bar", std::log1p(seen) / std::log1p(all)}};
}

} // namespace

OutcomesView::OutcomesView(QObject* parent) : QObject(parent) {
    tick_.setInterval(200);
    connect(&tick_, &QTimer::timeout, this, &OutcomesView::refresh);
}

void OutcomesView::setProgram(std::shared_ptr<const race::Program> program) {
    if (program && program_ && isSameProgram(*program, *program_)) return;
    rest();
    program_ = std::move(program);
    allowed_.reset();
    counts_ = {};
    warning_.clear();
    source_ = program_ ? linesOfThreads(*program_) : QList<QString>();
    condition_ = program_ && program_->litmus ? qs(formatCondition(*program_)) : "";
    refusal_ = program_ ? qs(refusalToStress(*program_)) : "";
    emit programChanged();
    wake();
}

void OutcomesView::adopt(race::Counts counts) {
    counts_ = std::move(counts);
    machine_ = qs("real threads on " + Host::detect().cpuModel);
    refresh();
}

void OutcomesView::setOpen(bool on) {
    open_ = on;
    on ? wake() : rest();
}

void OutcomesView::wake() {
    if (open_ && program_ && !allowed_ && !searching()) {
        const auto work = [program = program_](race::Watch& watch) {
            return std::make_shared<const race::Allowed>(searchBothModels(
                program, {.seconds = kSecondsPerModel, .watch = &watch}, {.finalSchedules = true}));
        };
        const auto deliver = [this](const std::shared_ptr<const race::Allowed>& allowed) {
            allowed_ = allowed;
            refresh();
        };
        search_.start(work, deliver, [this](const QString& why) {
            warning_ = why;
            refresh();
        });
    }
    refresh();
}

void OutcomesView::rest() {
    search_.abandon();
    stop();
}

void OutcomesView::run() {
    if (!program_ || running()) return;
    setOpen(true);
    try {
        const Host host = Host::detect();
        stress_ = std::make_unique<race::Stress>(program_, host);
        machine_ = qs(plural(stress_->threads(), "real thread") + " on " + host.cpuModel);
        warning_ = qs(stress_->warnings()).join(' ');
    } catch (const InputError& failure) {
        refusal_ = failure.what();
    }
    refresh();
}

void OutcomesView::stop() {
    if (stress_) {
        stress_->stop();
        counts_ = stress_->counts();
        stress_.reset();
    }
    refresh();
}

void OutcomesView::load(int row, bool tso) {
    if (row < 0 || row >= std::ssize(table_.rows)) return;
    const race::OutcomeRow& outcome = table_.rows[static_cast<std::size_t>(row)];
    const race::Schedule* schedule = outcome.schedule[tso ? 1 : 0];
    if (schedule == nullptr) return;
    const race::Finding finding{outcome.fault.value_or(race::FaultKind::Assertion), *schedule};
    setOpen(false);
    emit chosen(tso ? race::Model::Tso : race::Model::Sc, finding);
}

void OutcomesView::describeModels() {
    observations_.clear();
    remark_.clear();
    if (searching())
        remark_ = qs("Searching under sc and tso: " +
                     plural(static_cast<std::int64_t>(search_.progress()->states), "state") + " so far.");
    if (!allowed_) return;
    const auto& [sc, tso] = *allowed_;
    if (!sc.limits.empty() || !tso.limits.empty()) {
        remark_ = qs("A search was cut off by " + describe(sc.limits.empty() ? tso.limits : sc.limits) +
                     ", so there may be more outcomes than these.");
    } else if (program_->litmus) {
        const race::Observation strong = observationOf(*program_, sc);
        const race::Observation weak = observationOf(*program_, tso);
        observations_ = qs(nameOf(strong)) + " under sc · " + qs(nameOf(weak)) + " under tso";
        remark_ = qs(remarkOnResult(*program_->litmus, strong, weak));
    }
}

void OutcomesView::refresh() {
    if (stress_) counts_ = stress_->counts();
    table_ = program_ ? tabulate(*program_, allowed_.get(), counts_) : race::OutcomeTable{};
    describeModels();
    const bool ran = counts_.rounds > 0;
    lesson_ = ran ? qs(lessonOf(table_, counts_)) : "";
    status_ = ran ? qs(plural(static_cast<std::int64_t>(counts_.rounds), "round") + " in " +
                       threeDigits(counts_.seconds) + " s · ") +
                        machine_
                  : "";
    if (table_.filtered > 0)
        status_ += qs(" · the filter discarded " + withCommas(static_cast<std::int64_t>(table_.filtered)));

    if (table_.rows.size() > kMostOutcomeRows) {
        remark_ += qs(" The list has " + std::to_string(kMostOutcomeRows) + " of " +
                      plural(std::ssize(table_.rows), "outcome") + "; 'lockstep stress' prints them all.");
        std::ranges::stable_partition(table_.rows,
                                      [](const race::OutcomeRow& row) { return row.fault || row.witness; });
        table_.rows.resize(kMostOutcomeRows);
    }
    QList<QVariantMap> rows;
    for (const race::OutcomeRow& row : table_.rows) rows.append(histogramRow(row, counts_.rounds));
    rows_.assign(rows);
    running() || searching() ? tick_.start() : tick_.stop();
    emit changed();
}

} // namespace lockstep::ui
