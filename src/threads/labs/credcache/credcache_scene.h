#pragma once

#include <cstdint>
#include <vector>

#include "threads/lab/lock_line.h"
#include "threads/labs/credcache/cred.h"
#include "threads/labs/credcache/cred_step.h"
#include "threads/recording/scene.h"

namespace lockstep::threads {

// The credentials with their counts and flags, who points at which, and the lock's queue.
class CredcacheScene final : public Scene {
public:
    struct Entry {
        std::int64_t serial = 0;
        int uid = 0;
        CountWord word;
        bool hashed = true;
        bool chained = true;
        CredLife life = CredLife::Live;
        bool doomed = false;               // somebody has taken on destroying it
        CredFault fault = CredFault::None; // the first

        [[nodiscard]] bool leaked() const {
            return !chained && life == CredLife::Live && !doomed && word.count() <= 0;
        }
    };

    // The real cache at rest.
    struct Start {
        CredProtocol protocol = CredProtocol::Locked;
        int hashBits = 0;
        int users = 0;
        std::int64_t nextSerial = 1;
        std::uint32_t nowServing = 0;
        std::vector<Entry> entries;
        std::vector<std::vector<std::int64_t>> references; // of each lookup thread
    };

    enum class Task : std::uint8_t { None, LookUp, Create, Use, Put, Prune, AwaitReaders };

    struct Thread {
        Task task = Task::None;
        int uid = 0;
        std::int64_t pointer = 0;             // the credential that it is working on
        std::vector<std::int64_t> references; // the increments that it has yet to undo
        Event latest;
        bool reading = false;
        bool awaited = false; // by the grace period
    };

    explicit CredcacheScene(Start start);

    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<CredcacheScene>(*this);
    }
    void apply(const Event& event) override;
    [[nodiscard]] std::string narrate(const Event& event) const override;
    [[nodiscard]] std::string whyWaiting(int index) const override;
    [[nodiscard]] int threads() const override { return static_cast<int>(threads_.size()); }
    [[nodiscard]] std::string label(int index) const override {
        return index == collector() ? "G" : Scene::label(index);
    }
    [[nodiscard]] Lane lane(int index) const override;
    [[nodiscard]] bool routine(const Event& event) const override;

    // No one value is watched: each event says what it saw of its own credential.
    [[nodiscard]] Fit fit(const Event& event, std::span<const Event> upcoming) const override;
    [[nodiscard]] std::int64_t watched() const override { return 0; }
    [[nodiscard]] std::optional<std::int64_t> sighting(const Event& /*event*/) const override { return {}; }

    [[nodiscard]] CredProtocol protocol() const { return protocol_; }
    [[nodiscard]] int hashBits() const { return hashBits_; }
    [[nodiscard]] int users() const { return users_; }
    [[nodiscard]] int collector() const { return threads() - 1; }
    [[nodiscard]] const Thread& thread(int index) const {
        return threads_.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] const LockLine& line() const { return line_; }
    [[nodiscard]] int faults() const { return faults_; } // credentials that have met one, but for leaks

    // Oldest first, so a chain runs backwards through them. All but the latest few freed are forgotten.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] const Entry* entry(std::int64_t serial) const;

    [[nodiscard]] bool holds(int index, std::int64_t serial) const; // a counted reference
    [[nodiscard]] bool inUse(std::int64_t serial) const;            // anybody holds it or points at it
    [[nodiscard]] std::string status(int index) const;              // a few words for its token

    [[nodiscard]] static CredFault faultOf(const Event& event);

private:
    void applyToEntry(const Event& event, Entry& subject);
    void applyToThread(const Event& event, Thread& self);
    void forgetOldFrees();
    [[nodiscard]] Fit fitEntry(const Event& event, const Entry& subject,
                               std::span<const Event> upcoming) const;
    [[nodiscard]] Fit fitFree(const Event& event, std::span<const Event> upcoming) const;

    CredProtocol protocol_;
    int hashBits_;
    int users_;
    std::int64_t nextSerial_;
    std::vector<Entry> entries_;
    std::vector<Thread> threads_;
    LockLine line_;
    int faults_ = 0;
};

inline CountWord wordOf(const Event& event) {
    return {static_cast<std::uint64_t>(event.value)};
}

} // namespace lockstep::threads
