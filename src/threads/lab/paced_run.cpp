#include "threads/lab/paced_run.h"

namespace lockstep::threads {

PacedRun::PacedRun(const Config& config, std::uint32_t seed, std::unique_ptr<Workload> workload)
    : Run(config, std::move(workload), {.probe = ProbeKind::Paced, .cpus = {}, .seed = seed}, nullptr),
      recording_(this->workload().scene(std::vector<Event>(static_cast<std::size_t>(crew().size())))) {}

Event PacedRun::step(int thread) {
    const Event event = crew().pacer().release(thread).value_or(Event::of(thread, Event::kStayed));
    record(event);
    return event;
}

std::optional<Event> PacedRun::stepAny() {
    const auto event = crew().pacer().releaseAny();
    if (event) record(*event);
    return event;
}

void PacedRun::record(const Event& event) {
    // The order is known to be the true one, so anything but an exact fit is a fault.
    const Scene& scene = recording_.present();
    if (event.kind != Event::kStayed) {
        const auto seen = scene.sighting(event);
        noteRecording(seen ? *seen == scene.watched() : scene.fit(event, {}) == Fit::Exact);
    }
    recording_.append(event);
}

} // namespace lockstep::threads
