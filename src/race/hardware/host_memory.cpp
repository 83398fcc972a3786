#include "race/hardware/host_memory.h"

#include "race/program/bounds.h"

namespace lockstep::race {

void HostMemory::fence([[maybe_unused]] std::memory_order order) {
#ifdef __SANITIZE_THREAD__
    thread_local std::atomic<int> own; // ThreadSanitizer refuses a fence, and on x86 this is one
    own.fetch_add(1);
#else
    order == std::memory_order_seq_cst ? std::atomic_thread_fence(std::memory_order_seq_cst)
                                       : std::atomic_thread_fence(std::memory_order_acq_rel);
#endif
}

// C++'s acquire-release fence is as strong as each of the kernel's partial ones, and like them costs nothing
// on x86.
void HostMemory::barrier() const {
    if (action().fence != FenceKind::ReadDepends) fence(std::memory_order_acq_rel);
}

// What changes a word does so with an atomic instruction, which brings its own ordering.
bool HostMemory::drained() const {
    if (action().fence == FenceKind::Full || action().op >= Op::StartGrace) fence(std::memory_order_seq_cst);
    return true;
}

bool HostMemory::reachAny(Address address, int size) {
    if (!isData(address)) return outcome_.fail(isNearNull(address) ? Cause::NullPointer : Cause::WildPointer);
    const auto id = static_cast<std::size_t>(objectOf(address));
    int length = 0;
    if (id < program_.globals.size()) {
        length = program_.globals[id].type->size;
        place_ = arena_->global(id);
    } else if (const Arena::Slot* object = arena_->find(objectOf(address))) {
        if (object->dead.load(std::memory_order_relaxed)) return outcome_.fail(Cause::FreedMemory);
        length = object->size.load(std::memory_order_relaxed);
        place_ = arena_->bytesOf(*object);
    } else {
        return outcome_.fail(Cause::WildPointer);
    }
    const std::int64_t offset = offsetOf(address);
    if (offset < 0 || offset + size > length) return outcome_.fail(Cause::OutsideObject);
    place_ += offset;
    // A real processor may trap on an atomic access that is not aligned.
    return offset % std::min(size, 8) == 0 || outcome_.cut(Limit::Work);
}

// An ordinary store, so the section closes once the stores before it have reached memory.
bool HostMemory::leaveSection() {
    std::atomic<std::uint32_t>& section = arena_->task(task_).section;
    section.store(section.load(std::memory_order_relaxed) + 1, std::memory_order_release);
    return true;
}

bool HostMemory::startGrace() {
    awaited_ = arena_->sections();
    return true;
}

bool HostMemory::defer(Address head, Address function) {
    if (!reach(head, kRcuHeadBytes))
        return function == 0 && outcome_.fault.cause == Cause::FreedMemory &&
               outcome_.fail(Cause::FreedTwice);
    const std::scoped_lock lock(arena_->queueLock);
    if (std::ranges::any_of(arena_->queue,
                            [head](const Arena::Callback& each) { return each.entry.head == head; }))
        return outcome_.fail(Cause::QueuedTwice);
    if (arena_->queue.size() >= limits::kQueueLength) return outcome_.cut(Limit::Queue);
    arena_->queue.push_back({{head, function, outcome_.pc}, arena_->sections()});
    return true;
}

bool HostMemory::free(Address address) {
    Arena::Slot* object = isData(address) ? arena_->find(objectOf(address)) : nullptr;
    if (object == nullptr || object->isLocal || offsetOf(address) != 0) return outcome_.fail(Cause::BadFree);
    return !object->dead.exchange(true) || outcome_.fail(Cause::FreedTwice);
}

Address HostMemory::allocate(std::uint64_t size, int pc, bool isLocal, std::int64_t& /*fuel*/) {
    const int id = arena_->add(task_, size, pc, isLocal);
    return id < 0 ? 0 : addressOf(id);
}

// Atomically, since a pointer from the last time round a loop may be in another thread's hands.
void HostMemory::initialise(Address address, Scalar scalar, std::int64_t value) {
    place_ = arena_->bytesOf(*arena_->find(objectOf(address))) + offsetOf(address);
    withWord(scalar, [value](auto word) {
        const auto narrow = static_cast<typename decltype(word)::value_type>(value);
        word.store(narrow, std::memory_order_relaxed);
        return narrow;
    });
}

void HostMemory::clear(Address object) {
    const int size = arena_->find(objectOf(object))->size;
    for (int offset = 0; offset < size; offset += 8) initialise(advance(object, offset), Scalar::I64, 0);
}

} // namespace lockstep::race
