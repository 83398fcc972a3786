#include "race/machine/state.h"

#include <algorithm>
#include <cassert>

namespace lockstep::race {
namespace {

void renumber(Task& task, int removed) {
    if (task.sectionStart > removed) --task.sectionStart;
    if (task.awaitedEntry > removed) --task.awaitedEntry;
}

} // namespace

int Cpu::firstBlockedEntry() const {
    int first = kNoBlockedEntry;
    for (const Task& task : tasks) first = std::min(first, task.firstBlockedEntry());
    for (const BufferEntry& entry : buffer) {
        if (entry.isMarker()) first = std::min(first, static_cast<int>(entry.value));
    }
    return first;
}

void Cpu::renumberAfterRemoving(int entry) {
    for (Task& task : tasks) renumber(task, entry);
    for (BufferEntry& each : buffer) {
        if (each.isMarker() && each.value > entry) --each.value;
    }
}

const Object* Shared::find(int id) const {
    const auto found = std::ranges::lower_bound(objects, id, {}, &Object::id);
    return found != objects.end() && found->id == id ? &*found : nullptr;
}

int State::firstBlockedEntry() const {
    int first = shared.callback.firstBlockedEntry();
    for (const Cpu& cpu : cpus) first = std::min(first, cpu.firstBlockedEntry());
    return first;
}

void State::removeFromQueue(int entry) {
    assert(entry >= 0 && entry < std::ssize(shared.queue));
    shared.queue.erase(shared.queue.begin() + entry);
    renumber(shared.callback, entry);
    for (Cpu& cpu : cpus) cpu.renumberAfterRemoving(entry);
}

void readFinalValues(const Program& program, const State& state, Values& values) {
    values.clear();
    for (const Observed& each : program.observed) {
        const auto index = static_cast<std::size_t>(each.index);
        if (each.thread >= 0) {
            const Task& thread = state.cpus[static_cast<std::size_t>(each.thread)].tasks[0];
            assert(thread.status == Task::Status::Finished);
            values.push_back(thread.results[index]);
        } else {
            const Program::Global& global = program.globals[index];
            values.push_back(readScalar(state.shared.bytes.data() + global.offset, global.type->scalar));
        }
    }
}

} // namespace lockstep::race
