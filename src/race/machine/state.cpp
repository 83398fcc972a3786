#include "race/machine/state.h"

#include <algorithm>
#include <limits>

namespace lockstep::race {
namespace {

void renumber(Task& task, int entry) {
    if (task.since > entry) --task.since;
    if (task.ticket > entry) --task.ticket;
}

} // namespace

int horizonOf(const Task& task) {
    return task.sections > 0 ? task.since : std::numeric_limits<int>::max();
}

int Cpu::horizon() const {
    int first = std::numeric_limits<int>::max();
    for (const Task& task : tasks) first = std::min(first, horizonOf(task));
    for (const Buffered& entry : buffer) {
        if (entry.address == 0) first = std::min(first, static_cast<int>(entry.value));
    }
    return first;
}

void Cpu::forget(int entry) {
    for (Task& task : tasks) renumber(task, entry);
    for (Buffered& marker : buffer) {
        if (marker.address == 0 && marker.value > entry) --marker.value;
    }
}

const Object* Shared::find(int id) const {
    const auto found = std::ranges::lower_bound(objects, id, {}, &Object::id);
    return found != objects.end() && found->id == id ? &*found : nullptr;
}

int State::horizon() const {
    int first = horizonOf(shared.callback);
    for (const Cpu& cpu : cpus) first = std::min(first, cpu.horizon());
    return first;
}

void State::removeFromQueue(int entry) {
    shared.queue.erase(shared.queue.begin() + entry);
    renumber(shared.callback, entry);
    for (Cpu& cpu : cpus) cpu.forget(entry);
}

void readFinalValues(const Program& program, const State& state, Values& values) {
    values.clear();
    for (const Observed& each : program.observed) {
        const auto index = static_cast<std::size_t>(each.index);
        if (each.thread >= 0) {
            values.push_back(state.cpus[static_cast<std::size_t>(each.thread)].tasks[0].results[index]);
        } else {
            const Program::Global& global = program.globals[index];
            values.push_back(readScalar(state.shared.bytes.data() + global.offset, global.type->scalar));
        }
    }
}

std::vector<int> leakedObjects(const Program& program, const Shared& shared) {
    std::vector<bool> reached(shared.objects.size());
    std::vector<std::span<const std::byte>> work{
        std::span(shared.bytes).first(static_cast<std::size_t>(program.globalBytes))};
    while (!work.empty()) {
        const auto bytes = work.back();
        work.pop_back();
        forPointersIn(bytes, [&](int id) {
            const Object* object = shared.find(id);
            if (object == nullptr || object->dead) return;
            const auto index = static_cast<std::size_t>(object - shared.objects.data());
            if (!reached[index]) work.push_back(shared.bytesOf(*object));
            reached[index] = true;
        });
    }
    std::vector<int> leaked;
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const Object& object = shared.objects[index];
        if (!reached[index] && !object.dead && !object.isLocal) leaked.push_back(object.id);
    }
    return leaked;
}

} // namespace lockstep::race
