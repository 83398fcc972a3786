#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "threads/lab/lock_line.h"
#include "threads/labs/compaction/compaction_step.h"
#include "threads/recording/scene.h"

namespace lockstep::threads {

// Every page of the zone, each faulter's two scanners, and the lines at the two locks.
class CompactionScene final : public Scene {
public:
    struct Page {
        enum State : std::uint8_t {
            Free,
            Used,    // on the LRU list
            Filled,  // in use, and on its way to the LRU list
            Emptied, // on its way to the free list
            Source,  // isolated, to be moved
            Target,  // isolated, to be moved into
            Huge,
        };

        State state = Free;
        std::int16_t owner = kNobody; // of a page that is on neither list

        bool operator==(const Page&) const = default;
    };

    enum class Phase : std::uint8_t { Idle, Io, Faulting, Compacting, GivingUp, HasHugePage, FellBack };

    struct Thread {
        Phase phase = Phase::Idle;
        int migrateAt = kNoPage; // the last page that each scanner saw in this run
        int freeAt = kNoPage;
        int sources = 0;
        int targets = 0;
    };

    // Since the start of the recording.
    struct Score {
        int allocations = 0;
        int hugePages = 0;
        int fallbacks = 0;
    };

    CompactionScene(const ZoneShape& shape, std::vector<Page> pages, std::uint32_t lruServing,
                    std::uint32_t zoneServing);

    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<CompactionScene>(*this);
    }
    void apply(const Event& event) override;
    [[nodiscard]] std::string narrate(const Event& event) const override;
    [[nodiscard]] std::string whyWaiting(int index) const override;
    [[nodiscard]] int threads() const override { return shape_.threads; }
    [[nodiscard]] Lane lane(int index) const override;
    [[nodiscard]] bool routine(const Event& event) const override;
    [[nodiscard]] Fit fit(const Event& event, std::span<const Event> upcoming) const override;
    [[nodiscard]] std::int64_t watched() const override { return 0; }
    [[nodiscard]] std::optional<std::int64_t> sighting(const Event& /*event*/) const override { return {}; }

    [[nodiscard]] const ZoneShape& shape() const { return shape_; }
    [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
    [[nodiscard]] const Page& page(std::int64_t index) const {
        return pages_.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] const Thread& thread(int index) const {
        return threads_.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] const LockLine& line(ZoneLockId lock) const {
        return lines_.at(static_cast<std::size_t>(lock));
    }
    [[nodiscard]] std::optional<ZoneLockId> lockOf(int index) const; // that it holds or waits for
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] std::string status(int index) const; // a word or two for its token

private:
    void applyToPages(const Event& event);
    void applyToThread(const Event& event);
    void put(std::int64_t index, Page::State state, int owner = kNobody);
    void turn(int owner, Page::State from, Page::State to);
    void copy(int owner, std::int64_t count);
    void split(const Event& event);
    [[nodiscard]] std::vector<int> found(const Event& scan) const;
    [[nodiscard]] bool agrees(const Event& event) const;

    ZoneShape shape_;
    std::vector<Page> pages_;
    std::vector<Thread> threads_;
    std::array<LockLine, 2> lines_;
    Score score_;
};

} // namespace lockstep::threads
