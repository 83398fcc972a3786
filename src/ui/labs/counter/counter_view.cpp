#include "ui/labs/counter/counter_view.h"

#include <cmath>

#include "threads/labs/counter/counter_workload.h"
#include "ui/controls/text.h"

namespace lockstep::ui {

void CounterView::refresh() {
    const Player& player = *session()->player();
    const auto* shown = scene<threads::CounterScene>();
    const threads::CounterScene::Shape shape = counterShape(session()->config());
    percpu_ = isPercpu(shape.kind);
    sums_ = shape.kind == threads::CounterKind::Compare;
    limitIsLive_ = shown == nullptr || (player.live() && player.position() == player.last());
    limit_ = static_cast<int>(limitIsLive_ ? session()->config()["limit"] : shown->limit());

    ChartSpec spec;
    const QList<Sample> samples = shown == nullptr ? measuredSamples(spec) : recordedSamples(spec);
    showDrift(spec, samples);
    if (shown != nullptr) showScene(*shown);
    emit changed();
}

void CounterView::showScene(const threads::CounterScene& shown) {
    const threads::CounterScene::Shape& shape = shown.shape();
    count_ = qs(withCommas(shown.count()));
    exact_ = qs(withCommas(shown.exact()));
    lockHeld_ = shown.holder() != kNobody;
    lock_ = lockHeld_ ? tr("lock held by %1").arg(qs(shown.label(shown.holder()))) : tr("unlocked");
    if (shape.kind == threads::CounterKind::Atomic) lock_ = tr("no lock");
    gaugeTitle_ =
        percpu_ ? tr("Deltas: fold at ±%1").arg(shape.batch) : tr("No deltas: all add to the one count");
    if (shape.deltas > shape.threads)
        gaugeTitle_ =
            tr("%1, and %2 simulated").arg(gaugeTitle_, QString::number(shape.deltas - shape.threads));

    QList<QVariantMap> rows;
    for (int thread = 0; thread < shown.threads(); ++thread) {
        const threads::CounterScene::Thread& self = shown.thread(thread);
        rows.append({{"thread", thread},
                     {"label", qs(shown.label(thread))},
                     {"delta", qs(withSign(self.delta))},
                     {"uncounted", self.amount == 0 ? QString() : qs(withSign(self.amount))},
                     {"fill", static_cast<double>(self.delta + self.amount) / shape.batch},
                     {"status", qs(shown.status(thread))},
                     {"holds", shown.holder() == thread},
                     {"waits", shown.lane(thread).activity == threads::Lane::Activity::Waiting}});
    }
    gauges_.assign(rows);

    const Player& player = *session()->player();
    const bool oneStepOn = std::exchange(lastPosition_, player.position()) == player.position() - 1;
    const threads::Event* event = player.latestEvent();
    if (oneStepOn && event != nullptr &&
        (event->is(threads::CounterStep::Folded) || event->is(threads::CounterStep::AddedAtomically))) {
        emit poured(event->thread, qs(withSign(event->extra)));
    }
}

QList<CounterView::Sample> CounterView::recordedSamples(ChartSpec& spec) const {
    constexpr int kStepsShown = 110;
    const Player& player = *session()->player();
    const int from = std::max(player.first(), player.position() - kStepsShown);
    spec.x = {.title = player.live() ? tr("Step") : tr("Event"),
              .from = static_cast<double>(from),
              .to = static_cast<double>(from + kStepsShown),
              .unit = Unit::Pages};

    QList<Sample> samples;
    player.recording()->replay(
        from, player.position(), [&samples](std::int64_t position, const threads::Scene& each) {
            const auto& counter = dynamic_cast<const threads::CounterScene&>(each);
            const auto real = [](std::int64_t value) { return static_cast<double>(value); };
            samples.append({real(position), real(counter.count()), real(counter.exact()),
                            real(counter.limit()), real(counter.shape().driftBound()),
                            real(counter.shape().sumZone())});
        });
    return samples;
}

QList<CounterView::Sample> CounterView::measuredSamples(ChartSpec& spec) const {
    spec = session()->monitor()->overTime();
    QList<Sample> samples;
    for (const Monitor::Point& point : session()->monitor()->history()) {
        // One to each eighth of a second: more would only be a smear.
        if (!samples.isEmpty() && std::floor(point.time * 8) == std::floor(samples.back().x * 8)) continue;
        samples.append({point.time, point.metrics.at("cheap_read"), point.metrics.at("exact_sum"),
                        static_cast<double>(point.config["limit"]), point.metrics.at("drift_bound"),
                        static_cast<double>(counterShape(point.config).sumZone())});
    }
    return samples;
}

void CounterView::showDrift(ChartSpec spec, const QList<Sample>& samples) {
    // The range follows the settings rather than the data or the variant, so that it holds still.
    const threads::Config& config = session()->config();
    const auto zone = static_cast<double>(
        threads::PercpuCounter::sumZone(config.threads() + config["idle_cpus"], config["batch"]));
    const auto swing = static_cast<double>(config.threads() * config["write_pages"]);
    const auto demand = static_cast<double>(config["demand"]);
    lowest_ = demand - zone - swing;
    highest_ = demand + 3.3 * zone + swing / 2;
    if (limit_ < lowest_) lowest_ = limit_ - zone - swing;
    if (limit_ > highest_) highest_ = limit_ + zone;
    lowest_ = std::max(lowest_, demand < zone ? -zone : 0); // only the cheap read can be negative
    spec.x.to += (spec.x.to - spec.x.from) * 0.2;           // room for the handle
    spec.y = {.title = tr("Pages"), .from = lowest_, .to = highest_, .unit = Unit::Pages};

    using Colour = ChartSpec::Colour;
    using Style = ChartSpec::Style;
    ChartSpec::Series lockZone{.style = Style::Band, .colour = Colour::Danger, .stepped = true};
    ChartSpec::Series bound{.style = Style::Band, .colour = Colour::Accent, .stepped = true};
    ChartSpec::Series limit{.style = Style::Dashed, .colour = Colour::Danger, .stepped = true};
    ChartSpec::Series exact{.colour = Colour::Accent, .stepped = true};
    ChartSpec::Series cheap{.colour = Colour::Text, .stepped = true};
    const auto addLimit = [&](double x, double value, double reach) {
        const bool same = !limit.x.isEmpty() && limit.y.back() == value && lockZone.y.back() == value + reach;
        if (same && x < spec.x.to) return;
        lockZone.addRange(x, value, reach);
        limit.add(x, value);
    };
    for (const Sample& sample : samples) {
        addLimit(sample.x, sample.limit, sample.zone);
        bound.addRange(sample.x, sample.cheap, sample.bound);
        exact.add(sample.x, sample.exact);
        cheap.add(sample.x, sample.cheap);
    }
    for (const double x : {samples.isEmpty() ? spec.x.from : samples.back().x, spec.x.to})
        addLimit(x, limit_, sums_ ? zone : 0);
    spec.series = {lockZone, bound, limit, exact, cheap};
    drift_.show(tr("Cheap read and exact sum"), spec);
}

void CounterView::dragLimit(double pages) {
    const double within =
        std::clamp(std::round(pages), std::max(1.0, std::ceil(lowest_)), std::max(1.0, std::floor(highest_)));
    session()->change("limit", QString::number(within, 'f', 0));
}

} // namespace lockstep::ui
