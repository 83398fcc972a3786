#include "ui/reports/reports_session.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QRegularExpression>

#include "base/input_error.h"
#include "base/text_file.h"
#include "reports/read.h"
#include "ui/controls/text.h"
#include "ui/reports/evidence.h"

namespace lockstep::ui {
namespace {

ReportSource fileSource(const std::filesystem::path& path) {
    return {path.filename().string(), [path] {
                // A pipe with no writer would hold the reading thread for ever.
                if (std::error_code missing; std::filesystem::is_fifo(path, missing))
                    throw InputError(ReportsSession::tr("'%1' is a pipe. Save the report to a file first.")
                                         .arg(qs(path.string()))
                                         .toStdString());
                return readFile(path, reports::kMostBytes);
            }};
}

ReportSource textSource(std::string title, std::string text) {
    return {std::move(title), [text = std::move(text)] { return text; }};
}

reports::Table linesOf(const OpenReport& open) {
    return {{{ReportsSession::tr("line").toStdString(), "",
              [](std::size_t row) { return std::to_string(row + 1); }},
             {ReportsSession::tr("text").toStdString(), "",
              [&open](std::size_t row) { return std::string(open.line(row)); }}},
            open.lineStarts.size()};
}

} // namespace

ReportsSession::ReportsSession() {
    connect(&table_, &ReportTable::currentChanged, this, &ReportsSession::showRow);
    for (const RowView* each : {&row_, &rowAfter_})
        connect(each, &RowView::lockWanted, this, &ReportsSession::lockWanted);
}

void ReportsSession::prepare(const request::Page& page) {
    const auto& wanted = std::get<request::ReportsPage>(page);
    if (wanted.incident) return show(qs(*wanted.incident));
    std::vector<ReportSource> sources;
    for (const auto& file : {wanted.file, wanted.compare}) {
        if (file) sources.push_back(fileSource(*file));
    }
    if (!sources.empty()) load({}, sources);
}

void ReportsSession::show(const QString& name) {
    const auto* found =
        std::ranges::find_if(kEvidence, [&name](const Evidence& each) { return name == each.name; });
    openEvidence(static_cast<int>(found - kEvidence.begin()));
}

void ReportsSession::openEvidence(int index) {
    if (index < 0 || index >= std::ssize(kEvidence)) return;
    std::vector<ReportSource> sources;
    for (const char* file : kEvidence[static_cast<std::size_t>(index)].files) {
        const QString text = QString::fromUtf8(evidenceFile(file));
        sources.push_back(textSource(text.section('\n', 0, 0).toStdString(), text.toStdString()));
        sources.back().provenance = text.section("\n\n", 0, 0).section('\n', 1).simplified().toStdString();
    }
    load({}, sources);
}

Shelf::Reports ReportsSession::keptFor(bool asAfter) const {
    return asAfter && count() > 0 ? Shelf::Reports{shelf_->reports[0]} : Shelf::Reports{};
}

void ReportsSession::openFiles(const QList<QUrl>& urls, bool asAfter) {
    if (urls.isEmpty()) return;
    if (urls.size() > 2) return fail(tr("Open one report, or two to compare."));
    std::vector<ReportSource> sources;
    for (const QUrl& url : urls) {
        if (!url.isLocalFile())
            return fail(tr("That is not a file on this machine. Save it first, or paste its text."));
        sources.push_back(fileSource(QFile::encodeName(url.toLocalFile()).toStdString()));
    }
    load(keptFor(asAfter && urls.size() == 1), sources);
}

void ReportsSession::openText(const QString& text, bool asAfter) {
    load(keptFor(asAfter), {textSource(tr("Pasted text").toStdString(), text.toStdString())});
}

void ReportsSession::browse(bool asAfter) {
    QList<QUrl> urls;
    for (const QString& path : QFileDialog::getOpenFileNames(
             nullptr, asAfter ? tr("Open the report from after") : tr("Open a report, or two to compare")))
        urls << QUrl::fromLocalFile(path);
    openFiles(urls, asAfter);
}

void ReportsSession::paste(bool asAfter) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data != nullptr && !data->urls().isEmpty()) return openFiles(data->urls(), asAfter);
    if (data == nullptr || data->text().isEmpty())
        return fail(tr("There is no text on the clipboard. Copy a report first."));
    openText(data->text(), asAfter);
}

void ReportsSession::readAs(int otherFormat) {
    if (otherFormat < 0 || otherFormat >= otherFormats().size()) return;
    ReportSource source = textSource(shown()->title, shown()->text);
    source.format = shown()->report.alsoHolds[static_cast<std::size_t>(otherFormat)];
    load({}, {source});
}

void ReportsSession::swap() {
    if (count() == 2) load({shelf_->reports[1], shelf_->reports[0]}, {});
}

void ReportsSession::close() {
    cancel();
    adopt(std::make_shared<Shelf>());
}

void ReportsSession::cancel() {
    job_.abandon();
    reading_ = false;
    error_.clear();
    emit changed();
}

void ReportsSession::load(Shelf::Reports kept, std::vector<ReportSource> sources) {
    cancel();
    reading_ = true;
    emit changed();
    auto read = [open = std::move(kept), sources = std::move(sources)](const CancelFlag&) mutable {
        for (const ReportSource& source : sources) open.push_back(Shelf::read(source));
        return Shelf::of(std::move(open));
    };
    job_.start(std::move(read), std::bind_front(&ReportsSession::adopt, this),
               std::bind_front(&ReportsSession::fail, this));
}

void ReportsSession::fail(const QString& message) {
    reading_ = false;
    error_ = message;
    emit changed();
}

void ReportsSession::adopt(std::shared_ptr<const Shelf> shelf) {
    table_.show({}); // it points into the old shelf, as the views do until present() returns
    const auto old = std::exchange(shelf_, std::move(shelf));
    reading_ = showsText_ = false;
    view_ = shelf_->comparison ? Compared : Before;
    if (const auto& comparison = shelf_->comparison) {
        const auto lead = std::ranges::find(comparison->figures, comparison->lead);
        figure_ =
            lead == comparison->figures.end() ? 0 : static_cast<int>(lead - comparison->figures.begin());
    }
    present();
}

void ReportsSession::setView(View view) {
    if (view == view_ || count() < 2 || view < Before || view > Compared) return;
    view_ = view;
    present();
}

void ReportsSession::setShowsText(bool on) {
    if (on && view_ == Compared) view_ = Before;
    showsText_ = on;
    present();
}

void ReportsSession::setFigure(int figure) {
    if (figure < 0 || figure >= figures().size()) return;
    figure_ = figure;
    present();
}

void ReportsSession::showWarning(int index) {
    static const QRegularExpression kPlace("^Line (\\d+):");
    const auto [side, text] = warningsBySide().value(index);
    const QRegularExpressionMatch place = kPlace.match(text);
    if (!place.hasMatch()) return;
    view_ = side == After ? After : Before;
    setShowsText(true);
    table_.setCurrent(place.captured(1).toInt() - 1);
}

const OpenReport* ReportsSession::shown() const {
    return count() == 0 ? nullptr : shelf_->reports[view_ == After ? 1 : 0].get();
}

void ReportsSession::present() {
    table_.show({});
    std::vector<const reports::Report*> runs;
    if (view_ == Compared) {
        const reports::Comparison& comparison = *shelf_->comparison;
        changes_ =
            changesOf(comparison,
                      comparison.figures.empty() ? 0 : comparison.figures[static_cast<std::size_t>(figure_)]);
        table_.show(tableOf(comparison, changes_));
        const auto inBoth = std::ranges::find_if(changes_, [&](std::size_t at) {
            return comparison.changes[at].rowBefore && comparison.changes[at].rowAfter;
        });
        table_.setCurrent(static_cast<int>(inBoth - changes_.begin()));
        runs = {&shelf_->reports[0]->report, &shelf_->reports[1]->report};
    } else if (shown() != nullptr) {
        table_.show(showsText_ ? linesOf(*shown()) : tableOf(shown()->report));
        runs = {&shown()->report};
    }
    if (format() != "vmstat") runs.clear();
    plots_.show(runs);
    emit changed();
}

void ReportsSession::showRow() {
    const auto chosen = showsText() ? std::nullopt : table_.chosen();
    if (chosen && view_ == Compared) {
        const reports::Change& change = shelf_->comparison->changes[changes_[*chosen]];
        row_.show(&shelf_->reports[0]->report, change.rowBefore, qs(change.name));
        rowAfter_.show(&shelf_->reports[1]->report, change.rowAfter, qs(change.name));
        RowView::pair(row_, rowAfter_);
    } else {
        row_.show(chosen ? &shown()->report : nullptr, chosen);
        rowAfter_.show(nullptr, {});
    }
}

QList<QString> ReportsSession::titles() const {
    QList<QString> names;
    for (const auto& open : shelf_->reports) names << qs(open->title);
    return names;
}

QString ReportsSession::format() const {
    return shown() == nullptr ? "" : qs(shown()->report.schema->key);
}

QString ReportsSession::summary() const {
    if (view_ == Compared) return titles().join("  →  ");
    return shown() == nullptr ? "" : qs(shown()->title + ": " + summaryOf(shown()->report));
}

QString ReportsSession::notes() const {
    if (shown() == nullptr) return {};
    QStringList all = qs(view_ == Compared ? shelf_->comparison->notes : shown()->report.notes);
    if (!shown()->provenance.empty()) all.prepend(qs(shown()->provenance));
    return all.join(' ');
}

QList<std::pair<ReportsSession::View, QString>> ReportsSession::warningsBySide() const {
    QList<std::pair<View, QString>> all;
    const auto add = [&all](View side, const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings) all.append({side, qs(warning)});
    };
    if (view_ == Compared) {
        add(Compared, shelf_->comparison->warnings);
        add(Before, shelf_->reports[0]->report.warnings);
        add(After, shelf_->reports[1]->report.warnings);
    } else if (shown() != nullptr) {
        add(view_, shown()->report.warnings);
    }
    return all;
}

QList<QString> ReportsSession::warnings() const {
    QList<QString> all;
    for (const auto& [side, text] : warningsBySide()) {
        const QString form = side == Before ? tr("Before: %1") : tr("After: %1");
        all << (side == view_ ? text : form.arg(text));
    }
    return all;
}

QList<QString> ReportsSession::otherFormats() const {
    QList<QString> names;
    if (count() != 1) return names;
    for (const reports::Format other : shown()->report.alsoHolds) names << qs(schemaOf(other).title);
    return names;
}

QList<QString> ReportsSession::figures() const {
    QList<QString> headings;
    if (view_ != Compared || showsEveryFigure(*shelf_->comparison)) return headings;
    for (const std::size_t each : shelf_->comparison->figures)
        headings << qs(shelf_->comparison->schema->figures[each].heading);
    return headings;
}

QList<QString> ReportsSession::evidenceTitles() {
    QList<QString> names;
    for (const Evidence& each : kEvidence) names << QCoreApplication::translate("Evidence", each.title);
    return names;
}

QList<QString> ReportsSession::evidenceTools() {
    QList<QString> names;
    for (const Evidence& each : kEvidence) names << each.tool;
    return names;
}

} // namespace lockstep::ui
