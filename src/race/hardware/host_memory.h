#pragma once

#include "race/hardware/arena.h"

namespace lockstep::race {

// An Arena as one real thread sees it: the Memory of race/machine/steps.h, made of this machine's own loads,
// stores, atomic instructions and barriers. Every access is checked first, so a wrong scenario harms nothing.
class HostMemory {
public:
    HostMemory(const Program& program, int task, Outcome& outcome)
        : program_(program), task_(task), outcome_(outcome) {}

    void enter(Arena& arena) { arena_ = &arena; }

    [[nodiscard]] int cpu() const { return inInterrupt() ? 0 : task_; }
    [[nodiscard]] bool inInterrupt() const { return task_ == program_.callbackTask(); }
    [[nodiscard]] bool drained() const;
    void barrier() const;

    bool reach(Address address, int size) {
        const auto id = static_cast<std::size_t>(objectOf(address));
        const std::int64_t offset = offsetOf(address);
        if (!isData(address) || id >= program_.globals.size() || offset != 0 ||
            program_.globals[id].type->size < size)
            return reachAny(address, size);
        place_ = arena_->global(id);
        return true;
    }

    std::int64_t load(Address /*reached*/, Scalar scalar) {
        return withWord(scalar, [this](auto word) {
            return isUnordered() ? word.load(std::memory_order_relaxed)
                                 : word.load(std::memory_order_acquire);
        });
    }

    bool store(Address /*reached*/, Scalar scalar, std::int64_t value) {
        withWord(scalar, [this, value](auto word) {
            const auto narrow = static_cast<typename decltype(word)::value_type>(value);
            isUnordered() ? word.store(narrow, std::memory_order_relaxed)
                          : word.store(narrow, std::memory_order_release);
            return narrow;
        });
        return true;
    }

    // One that declines writes the old value back, so that it is a locked instruction all the same, as in
    // tso.
    template <class Change>
    std::int64_t update(Address /*reached*/, Scalar scalar, Change change) {
        return withWord(scalar, [&](auto word) {
            auto old = word.load(std::memory_order_relaxed);
            const auto changed = [&] {
                return static_cast<decltype(old)>(change(wrap(scalar, old)).value_or(old));
            };
            while (!exchange(word, old, changed())) {
            }
            return old;
        });
    }

    void enterSection() { arena_->task(task_).section.fetch_add(1); }
    bool leaveSection();
    bool startGrace();
    bool awaitGrace() { return arena_->haveClosed(awaited_) || outcome_.block(Wait::Grace); }
    bool defer(Address head, Address function);
    bool free(Address address);

    Address allocate(std::uint64_t size, int pc, bool isLocal, std::int64_t& fuel);
    void initialise(Address address, Scalar scalar, std::int64_t value);
    void clear(Address object);
    void retire(Address object) {
        arena_->find(objectOf(object))->dead.store(true, std::memory_order_release);
    }

private:
    static void fence(std::memory_order order);
    bool reachAny(Address address, int size);
    [[nodiscard]] const Action& action() const { return program_.instruction(outcome_.pc).action; }
    [[nodiscard]] bool isUnordered() const {
        return action().ordering == Ordering::Plain || action().ordering == Ordering::Relaxed;
    }

    template <class Use>
    std::int64_t withWord(Scalar scalar, Use use) {
        switch (sizeOf(scalar)) {
            case 1: return wrap(scalar, use(std::atomic_ref(*reinterpret_cast<std::uint8_t*>(place_))));
            case 2: return wrap(scalar, use(std::atomic_ref(*reinterpret_cast<std::uint16_t*>(place_))));
            case 4: return wrap(scalar, use(std::atomic_ref(*reinterpret_cast<std::uint32_t*>(place_))));
            default: return use(std::atomic_ref(*reinterpret_cast<std::int64_t*>(place_)));
        }
    }

    // The compiler takes an ordering that is not a constant for the strongest.
    template <class Word>
    bool exchange(std::atomic_ref<Word> word, Word& old, Word now) const {
        if (action().fence == FenceKind::AcquireIfTrue)
            return word.compare_exchange_weak(old, now, std::memory_order_acq_rel);
        switch (action().ordering) {
            case Ordering::Plain:
            case Ordering::Relaxed: return word.compare_exchange_weak(old, now, std::memory_order_relaxed);
            case Ordering::Acquire: return word.compare_exchange_weak(old, now, std::memory_order_acquire);
            case Ordering::Release: return word.compare_exchange_weak(old, now, std::memory_order_release);
            case Ordering::Full: break;
        }
        const bool done = word.compare_exchange_weak(old, now);
#if !defined(__x86_64__) && !defined(__i386__)
        fence(std::memory_order_seq_cst); // the kernel's are full barriers, which C++'s are only on x86
#endif
        return done;
    }

    const Program& program_;
    int task_;
    Outcome& outcome_;
    Arena* arena_ = nullptr;
    std::byte* place_ = nullptr; // what was last reached
    Arena::Sections awaited_;
};

} // namespace lockstep::race
