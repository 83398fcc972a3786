#include "ui/lab/incident_view.h"

#include <algorithm>

#include "base/log.h"
#include "ui/controls/text.h"

namespace lockstep::ui {
namespace {

// Drawing takes CPU from the runs, so the progress bar moves no more often than it must.
constexpr std::chrono::milliseconds kPollEvery{250};

QString conditionsOf(const threads::Config& config) {
    const auto assignment = [&config](const threads::Setting& setting) {
        return setting.key + "=" + describeValue(setting, config[setting.key]);
    };
    return counted(config.threads(), IncidentView::tr("%1 thread"), IncidentView::tr("%1 threads")) + "; " +
           qs(listOf(config.lab().settings, assignment));
}

QString statusOf(const threads::Comparison::Progress& progress) {
    const auto done = std::ssize(progress.rounds);
    if (done == threads::Comparison::kRounds)
        return counted(done, IncidentView::tr("Done: each variant ran %1 time, in turn"),
                       IncidentView::tr("Done: each variant ran %1 times, in turn"));
    if (progress.ended)
        return counted(done, IncidentView::tr("Stopped after %1 round"),
                       IncidentView::tr("Stopped after %1 rounds"));
    return IncidentView::tr("Round %1 of %2").arg(done + 1).arg(threads::Comparison::kRounds);
}

} // namespace

IncidentView::IncidentView(const threads::Lab& lab, QObject* parent)
    : QObject(parent),
      lab_(lab),
      before_(lab.indexOf(lab.incident->before)),
      fix_(lab.indexOf(lab.incident->fix)) {
    const threads::Incident& incident = *lab.incident;
    trade_ = qs(incident.trade);
    fixHelp_ = tr("Switches between %1 and %2 (F). %3")
                   .arg(qs(lab.variant(incident.before).label), qs(lab.variant(incident.fix).label), trade_);

    publishedColumns_ = qs(incident.published.columns);
    QList<QVariantMap> rows;
    for (const threads::PublishedResults::Row& row : incident.published.rows)
        rows.append({{"label", qs(row.label)}, {"values", qs(row.values)}});
    published_.assign(rows);
    publishedMachine_ = qs(incident.published.machine);
    source_ = qs(incident.published.source);
    caveat_ = qs(incident.published.caveat);

    columns_ = incident.gains;
    columns_.insert(columns_.end(), incident.prices.begin(), incident.prices.end());
    rows.clear();
    for (const threads::Stake& stake : columns_) {
        const threads::Metric& metric = lab.metric(stake.metric);
        const bool isGain = rows.size() < std::ssize(incident.gains);
        rows.append({{"title", (isGain ? tr("Gain: %1") : tr("Price: %1")).arg(qs(metric.label))},
                     {"isGain", isGain},
                     {"reading", (stake.better == threads::Stake::Better::More ? tr("More is better; %1")
                                                                               : tr("Less is better; %1"))
                                     .arg(stake.summed ? tr("all runs added up") : tr("median and range"))},
                     {"help", qs(metric.help)}});
    }
    stakes_.assign(rows);
    connect(&timer_, &QTimer::timeout, this, &IncidentView::poll);
}

void IncidentView::compare(const threads::Config& config, const Host& host) {
    comparison_.reset(); // its threads must not run beside the new ones
    comparison_ = std::make_unique<threads::Comparison>(config, host);
    conditions_ = conditionsOf(comparison_->config());
    timer_.start(kPollEvery);
    poll();
}

void IncidentView::cancel() {
    if (!running()) return;
    comparison_->cancel();
    poll();
}

void IncidentView::poll() {
    const threads::Comparison::Progress progress = comparison_->progress();
    share_ = progress.share;
    rounds_ = static_cast<int>(progress.rounds.size());
    status_ = statusOf(progress);
    warnings_ = qs(progress.warnings).join('\n');
    failure_ = qs(progress.failure);
    if (!progress.failure.empty()) log::error(progress.failure);
    showBars(progress.rounds);
    if (progress.ended) {
        timer_.stop();
        comparison_.reset();
    }
    emit changed();
}

void IncidentView::showBars(const std::vector<threads::Round>& rounds) {
    if (rounds.empty()) return bars_.assign({});
    const auto baseline = static_cast<std::size_t>(before_);
    QList<QVariantMap> rows;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const threads::Stake& stake = columns_[column];
        const auto text = [&](double value) {
            return qs(formatValue(value, lab_.metric(stake.metric).unit));
        };
        std::vector<threads::Standing> standings;
        standings.reserve(lab_.variants.size());
        for (std::size_t variant = 0; variant < lab_.variants.size(); ++variant)
            standings.push_back(threads::Standing::of(rounds, stake, variant, baseline));

        // The medians set the scale, since one wild run would leave them all short.
        const double longest = std::ranges::max(standings, {}, &threads::Standing::value).value;
        const double widest = std::ranges::max(standings, {}, &threads::Standing::most).most;
        const double scale = longest > 0 ? std::min(widest, 1.25 * longest) : widest;
        const auto along = [scale](double value) { return scale > 0 ? std::min(1.0, value / scale) : 0.0; };

        for (std::size_t variant = 0; variant < standings.size(); ++variant) {
            const threads::Standing& standing = standings[variant];
            const bool hasRatio = standing.ratio && variant != baseline;
            const QString ratio = hasRatio ? qs("×" + threeDigits(*standing.ratio)) : QString();
            QString help = stake.summed ? counted(rounds.size(), tr("In %1 run."), tr("In %1 runs."))
                                        : tr("From %1 to %2.").arg(text(standing.least), text(standing.most));
            if (hasRatio)
                help += " " + tr("%1 is the median of its ratios to %2 in the same round.")
                                  .arg(ratio, qs(lab_.variants[baseline].label));
            rows.append({{"key", static_cast<int>(rows.size())},
                         {"stake", static_cast<int>(column)},
                         {"variant", static_cast<int>(variant)},
                         {"isGain", column < lab_.incident->gains.size()},
                         {"fill", along(standing.value)},
                         {"least", along(standing.least)},
                         {"most", along(standing.most)},
                         {"value", text(standing.value)},
                         {"ratio", ratio},
                         {"help", help}});
        }
    }
    bars_.assign(rows);
}

} // namespace lockstep::ui
