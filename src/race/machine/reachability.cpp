#include "race/machine/reachability.h"

#include <algorithm>

namespace lockstep::race {
namespace {

using Bytes = std::span<const std::byte>;

Bytes globalsIn(const Program& program, const Shared& shared) {
    return Bytes(shared.bytes).first(static_cast<std::size_t>(program.globalBytes));
}

} // namespace

bool isReferenced(const Program& program, const State& state, const Task& running, int id) {
    bool found = false;
    const auto scanId = [&found, id](int other) {
        if (other == id) found = true;
    };
    const auto scanValue = [&scanId](Address value) {
        if (mayBeData(value)) scanId(objectOf(value));
    };
    const auto scanTask = [&](const Task& task) {
        forLiveWords(program, task, [&](std::size_t word) { scanValue(task.words[word]); });
        for (const HeldLock& lock : task.held) scanValue(lock.address);
    };

    const Shared& shared = state.shared;
    forPointersIn(globalsIn(program, shared), scanId);
    for (const Object& object : shared.objects) {
        if (!object.dead) forPointersIn(shared.bytesOf(object), scanId);
    }
    for (const RcuEntry& entry : shared.queue) scanValue(entry.head);
    scanTask(running);
    scanTask(shared.callback);
    for (const Cpu& cpu : state.cpus) {
        std::ranges::for_each(cpu.tasks, scanTask);
        for (const BufferEntry& entry : cpu.buffer) {
            scanValue(entry.address);
            scanValue(entry.value);
        }
    }
    return found;
}

// Mark and sweep, with the globals as the roots.
std::vector<int> leakedObjects(const Program& program, const Shared& shared) {
    std::vector<bool> marked(shared.objects.size());
    std::vector<Bytes> unscanned{globalsIn(program, shared)};
    while (!unscanned.empty()) {
        const Bytes bytes = unscanned.back();
        unscanned.pop_back();
        forPointersIn(bytes, [&](int id) {
            const Object* object = shared.find(id);
            if (object == nullptr || object->dead) return;
            const auto index = static_cast<std::size_t>(object - shared.objects.data());
            if (!marked[index]) unscanned.push_back(shared.bytesOf(*object));
            marked[index] = true;
        });
    }
    std::vector<int> leaked;
    for (std::size_t index = 0; index < marked.size(); ++index) {
        const Object& object = shared.objects[index];
        if (!marked[index] && !object.dead && !object.isLocal) leaked.push_back(object.id);
    }
    return leaked;
}

} // namespace lockstep::race
