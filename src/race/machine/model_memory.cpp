#include "race/machine/model_memory.h"

#include <algorithm>

#include "race/program/bounds.h"

namespace lockstep::race {
namespace {

int roundUp(int bytes) {
    return (bytes + 7) / 8 * 8;
}

} // namespace

int firstIdOf(int task) {
    return limits::kGlobals + task * limits::kObjectsEach;
}

int makerOf(const Object& object) {
    return (object.id - limits::kGlobals) / limits::kObjectsEach;
}

bool ModelMemory::reach(Address address, int size) {
    if (!isData(address))
        return outcome_.fail(isNearNull(address) ? Cause::NullPointer : Cause::WildPointer, address);
    const auto id = static_cast<std::size_t>(objectOf(address));
    int length = 0;
    if (id < program_.globals.size()) {
        length = program_.globals[id].type->size;
    } else if (const Object* object = shared_.find(objectOf(address))) {
        if (object->dead)
            return outcome_.fail(object->isLocal ? Cause::DeadLocal : Cause::FreedMemory, address);
        length = object->size;
    } else {
        return outcome_.fail(Cause::WildPointer, address);
    }
    return (offsetOf(address) >= 0 && offsetOf(address) + size <= length) ||
           outcome_.fail(Cause::OutsideObject, address);
}

std::byte* ModelMemory::locate(Address address) {
    const auto id = static_cast<std::size_t>(objectOf(address));
    const int start =
        id < program_.globals.size() ? program_.globals[id].offset : shared_.find(objectOf(address))->start;
    return shared_.bytes.data() + start + offsetOf(address);
}

std::int64_t ModelMemory::load(Address address, Scalar scalar) {
    if (drained()) return readScalar(locate(address), scalar);
    // Byte by byte, since a store may cover only part of a load.
    std::array<std::byte, 8> bytes{};
    std::copy_n(locate(address), sizeOf(scalar), bytes.begin());
    for (const Buffered& entry : *viewer_.buffer) {
        const Address end = std::min(address + sizeOf(scalar), entry.address + sizeOf(entry.scalar));
        for (Address at = std::max(address, entry.address); at < end; ++at) {
            bytes[static_cast<std::size_t>(at - address)] =
                static_cast<std::byte>(entry.value >> 8 * (at - entry.address));
            outcome_.forwarded = true;
        }
    }
    return readScalar(bytes.data(), scalar);
}

bool ModelMemory::store(Address address, Scalar scalar, std::int64_t value) {
    if (viewer_.buffer != nullptr) return enqueue({address, value, scalar, outcome_.pc});
    outcome_.before = update(address, scalar, [value](std::int64_t) { return std::optional(value); });
    return true;
}

bool ModelMemory::enqueue(const Buffered& entry) {
    if (viewer_.buffer->size() == limits::kBufferLength) return outcome_.cut(Limit::Buffer);
    viewer_.buffer->push_back(entry);
    outcome_.buffered = true;
    return true;
}

bool ModelMemory::drain() {
    const Buffered entry = viewer_.buffer->front();
    viewer_.buffer->erase(viewer_.buffer->begin());
    outcome_.pc = outcome_.fault.pc = entry.pc;
    outcome_.address = entry.address;
    outcome_.closed = entry.address == 0;
    if (outcome_.closed) return true;
    outcome_.before = outcome_.after = entry.value;
    // A CPU's own stores to its stack are in order with its reuse of that stack.
    const Object* object = shared_.find(objectOf(entry.address));
    if (object != nullptr && object->isLocal && object->dead &&
        program_.cpuOfTask(makerOf(*object)) == viewer_.cpu)
        return true;
    if (!reach(entry.address, sizeOf(entry.scalar))) return false;
    outcome_.before =
        update(entry.address, entry.scalar, [&](std::int64_t) { return std::optional(entry.value); });
    return true;
}

bool ModelMemory::leaveSection() {
    const int since = std::exchange(task_.since, 0);
    outcome_.closed = viewer_.buffer == nullptr;
    return outcome_.closed || enqueue({0, since, Scalar::I8, outcome_.pc});
}

bool ModelMemory::startGrace() {
    task_.ticket = static_cast<int>(shared_.queue.size());
    shared_.queue.emplace_back();
    return true;
}

bool ModelMemory::awaitGrace() {
    if (!dequeue(task_.ticket)) return false;
    task_.ticket = -1;
    return true;
}

bool ModelMemory::dequeue(int entry) {
    outcome_.grace = entry;
    if (entry >= state_.horizon()) return outcome_.block(Wait::Grace);
    state_.removeFromQueue(entry);
    return true;
}

bool ModelMemory::defer(Address head, Address function) {
    outcome_.address = head;
    if (!reach(head, kRcuHeadBytes))
        return function == 0 && outcome_.fault.cause == Cause::FreedMemory &&
               outcome_.fail(Cause::FreedTwice, head);
    if (std::ranges::count(shared_.queue, head, &Deferred::head) > 0)
        return outcome_.fail(Cause::QueuedTwice, head);
    if (shared_.queue.size() >= limits::kQueueLength) return outcome_.cut(Limit::Queue);
    shared_.queue.push_back({head, function, outcome_.pc});
    outcome_.looped = outcome_.looped || &task_ == &shared_.callback;
    return true;
}

bool ModelMemory::free(Address address) {
    Object* object = isData(address) ? shared_.find(objectOf(address)) : nullptr;
    if (object == nullptr || object->isLocal || offsetOf(address) != 0)
        return outcome_.fail(Cause::BadFree, address);
    return !std::exchange(object->dead, true) || outcome_.fail(Cause::FreedTwice, address);
}

Address ModelMemory::allocate(std::uint64_t size, int pc, bool isLocal, std::int64_t& fuel) {
    const int first = firstIdOf(viewer_.number);
    const auto own = std::ranges::lower_bound(shared_.objects, first, {}, &Object::id);
    const auto end =
        std::ranges::lower_bound(shared_.objects, firstIdOf(viewer_.number + 1), {}, &Object::id);
    // A local that nothing points at any more is used again, or a loop of calls would never repeat a state.
    for (auto object = own; isLocal && object != end; ++object) {
        --fuel;
        if (!object->dead || object->pc != pc) continue;
        outcome_.wide = true;
        fuel -= std::ssize(shared_.bytes) / 8 + std::ssize(task_.words) + 16 * std::ssize(state_.cpus);
        if (isReferenced(object->id)) continue;
        object->dead = false;
        std::fill_n(shared_.bytes.begin() + object->start, object->size, std::byte{});
        return addressOf(object->id);
    }

    const std::size_t used = shared_.bytes.size() - static_cast<std::size_t>(roundUp(program_.globalBytes));
    if (end - own == limits::kObjectsEach || size > limits::kAllocatedBytes - used) return 0;
    const int room = roundUp(static_cast<int>(size));
    const Object made{
        .id = first + static_cast<int>(end - own),
        .pc = pc,
        .start = end == shared_.objects.end() ? static_cast<int>(shared_.bytes.size()) : end->start,
        .size = static_cast<int>(size),
        .isLocal = isLocal};
    for (auto later = end; later != shared_.objects.end(); ++later) later->start += room;
    shared_.bytes.insert(shared_.bytes.begin() + made.start, static_cast<std::size_t>(room), std::byte{});
    shared_.objects.insert(end, made);
    return addressOf(made.id);
}

bool ModelMemory::isReferenced(int id) const {
    bool found = false;
    const auto look = [&found, id](Address value) {
        found = found || (isData(value) && objectOf(value) == id);
    };
    const auto lookIn = [&](std::span<const std::byte> bytes) {
        forPointersIn(bytes, [&found, id](int other) { found = found || other == id; });
    };
    const auto lookAt = [&](const Task& task) {
        forLiveWords(program_, task, [&](std::size_t word) { look(task.words[word]); });
        for (const HeldLock& lock : task.held) look(lock.address);
    };
    lookIn(std::span(shared_.bytes).first(static_cast<std::size_t>(program_.globalBytes)));
    for (const Object& object : shared_.objects) {
        if (!object.dead) lookIn(shared_.bytesOf(object));
    }
    for (const Deferred& entry : shared_.queue) look(entry.head);
    lookAt(task_); // SETUP and FINALLY are not in the state
    lookAt(shared_.callback);
    for (const Cpu& cpu : state_.cpus) {
        std::ranges::for_each(cpu.tasks, lookAt);
        for (const Buffered& entry : cpu.buffer) {
            look(entry.address);
            look(entry.value);
        }
    }
    return found;
}

// The declaration has come round again, so what is left in the buffer belongs to a variable that is gone.
void ModelMemory::clear(Address object) {
    std::fill_n(locate(object), shared_.find(objectOf(object))->size, std::byte{});
    if (viewer_.buffer != nullptr)
        std::erase_if(*viewer_.buffer, [object](const Buffered& entry) {
            return objectOf(entry.address) == objectOf(object);
        });
}

void ModelMemory::retire(Address object) {
    shared_.find(objectOf(object))->dead = true;
}

} // namespace lockstep::race
