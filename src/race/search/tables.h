#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

// Sets that number their members in the order of arrival.
namespace lockstep::race {

using Id = std::uint32_t;
using Ids = std::span<const Id>;

inline std::uint32_t hashOf(Ids ids) {
    std::uint64_t hash = 0;
    for (const Id id : ids) {
        hash = (hash + id + 1) * 0x9e37'79b9'7f4a'7c15U;
        hash ^= hash >> 29;
    }
    return static_cast<std::uint32_t>(hash * 0xbf58'476d'1ce4'e5b9U >> 32);
}

// Open addressing. A slot keeps its member's hash, so that neither a miss nor growing has to read the member.
class HashIndex {
public:
    static constexpr Id kNone = ~Id{0};

    template <class Equals>
    [[nodiscard]] Id find(std::uint32_t hash, Equals equals) const {
        return slots_[probe(hash, equals)].id;
    }

    // Gives the equal member's number, or else calls `keep` and gives the next free one. If memory runs out
    // in `keep`, the set is as it was: a search that is cut off there still has its schedules to read.
    template <class Equals, class Keep>
    Id findOrAdd(std::uint32_t hash, Equals equals, Keep keep) {
        if (4 * std::size_t{count_} >= 3 * slots_.size()) grow();
        Slot& slot = slots_[probe(hash, equals)];
        if (slot.id != kNone) return slot.id;
        keep();
        slot = {hash, count_++};
        return slot.id;
    }

    void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]); }
    [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

private:
    struct Slot {
        std::uint32_t hash = 0;
        Id id = kNone;
    };

    template <class Equals>
    [[nodiscard]] std::size_t probe(std::uint32_t hash, Equals equals) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = hash & mask;
        while (slots_[at].id != kNone && (slots_[at].hash != hash || !equals(slots_[at].id)))
            at = (at + 1) & mask;
        return at;
    }

    void grow() {
        std::vector<Slot> old(2 * slots_.size());
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.id != kNone) slots_[probe(slot.hash, [](Id) { return false; })] = slot;
        }
    }

    std::vector<Slot> slots_{64};
    Id count_ = 0;
};

class StringTable {
public:
    Id add(std::string_view text) {
        const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
        const auto keep = [&] {
            auto* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
            std::ranges::copy(text, copy);
            strings_.emplace_back(copy, text.size());
            textBytes_ += text.size();
        };
        return index_.findOrAdd(hash, [&](Id other) { return strings_[other] == text; }, keep);
    }

    [[nodiscard]] std::string_view operator[](Id id) const { return strings_[id]; }
    [[nodiscard]] std::size_t bytes() const {
        return textBytes_ + strings_.capacity() * sizeof(std::string_view) + index_.bytes();
    }

private:
    std::pmr::monotonic_buffer_resource arena_;
    std::vector<std::string_view> strings_;
    HashIndex index_;
    std::size_t textBytes_ = 0;
};

// Rows of one width, each with the row that it was first reached from. They never move.
class RowTable {
public:
    explicit RowTable(std::size_t width) : width_(width) {}

    Id add(Ids row, std::uint32_t hash, Id parent) {
        const auto keep = [&] {
            if (size_ % kBlockRows == 0) {
                blocks_.resize(size_ / kBlockRows + 1);
                blocks_.back().reserve(kBlockRows * (width_ + 1));
            }
            blocks_.back().insert(blocks_.back().end(), row.begin(), row.end());
            blocks_.back().push_back(parent);
            ++size_;
        };
        return index_.findOrAdd(
            hash, [&](Id other) { return std::ranges::equal((*this)[other], row); }, keep);
    }

    [[nodiscard]] Id find(Ids row) const {
        return index_.find(hashOf(row), [&](Id other) { return std::ranges::equal((*this)[other], row); });
    }

    [[nodiscard]] Ids operator[](Id id) const { return {start(id), width_}; }
    [[nodiscard]] Id parentOf(Id id) const { return start(id)[width_]; }
    [[nodiscard]] Id size() const { return size_; }
    void prefetch(std::uint32_t hash) const { index_.prefetch(hash); }
    [[nodiscard]] std::size_t bytes() const { return size_ * (width_ + 1) * sizeof(Id) + index_.bytes(); }

private:
    static constexpr std::size_t kBlockRows = 4096;

    [[nodiscard]] const Id* start(Id id) const {
        return &blocks_[id / kBlockRows][id % kBlockRows * (width_ + 1)];
    }

    std::size_t width_;
    Id size_ = 0;
    std::vector<std::vector<Id>> blocks_;
    HashIndex index_;
};

} // namespace lockstep::race
