#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

// The search's hash tables. Each interns its members: it stores a member once, and gives it an id, counting
// from 0 in the order of arrival. Nothing is ever removed. They are written here because the search spends
// most of its time and memory in them, and std::unordered_set would allocate a node for every state.
namespace lockstep::race {

using Id = std::uint32_t;
using Ids = std::span<const Id>;

// A multiply-and-shift mixer, with two of the constants of SplitMix64.
inline std::uint32_t hashOf(Ids ids) {
    std::uint64_t hash = 0;
    for (const Id id : ids) {
        hash = (hash + id + 1) * 0x9e37'79b9'7f4a'7c15U;
        hash ^= hash >> 29;
    }
    return static_cast<std::uint32_t>(hash * 0xbf58'476d'1ce4'e5b9U >> 32);
}

// An index from hashes to ids, by open addressing with linear probing. Its owner stores the members, and
// passes `equals(id)` to compare one with what is sought. A slot keeps its member's hash, so that neither a
// miss nor growing has to read the member.
class HashIndex {
public:
    static constexpr Id kNone = ~Id{0};

    // kNone if there is no such member.
    template <class Equals>
    [[nodiscard]] Id find(std::uint32_t hash, Equals equals) const {
        return slots_[probe(hash, equals)].id;
    }

    // Gives the equal member's id. If there is none, it calls `store` for the owner to keep the new member,
    // and gives the next id. If `store` throws for lack of memory, the index is unchanged, so a search that
    // stops there can still read its schedules.
    template <class Equals, class Store>
    Id findOrAdd(std::uint32_t hash, Equals equals, Store store) {
        if (4 * std::size_t{count_} >= 3 * slots_.size()) grow(); // at three quarters full
        Slot& slot = slots_[probe(hash, equals)];
        if (slot.id != kNone) return slot.id;
        store();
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

    // The slot that holds the member, or else the empty one where it would go.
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

    std::vector<Slot> slots_{64}; // always a power of two
    Id count_ = 0;
};

// Strings of bytes: the packed parts of states.
class StringTable {
public:
    Id add(std::string_view text) {
        const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
        const auto store = [&] {
            auto* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
            std::ranges::copy(text, copy);
            strings_.emplace_back(copy, text.size());
            textBytes_ += text.size();
        };
        return index_.findOrAdd(hash, [&](Id other) { return strings_[other] == text; }, store);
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

// Rows of ids, all of one width, each with its parent: the row from which it was first reached. They are kept
// in blocks that never move, so a row stays valid while others are added.
class RowTable {
public:
    explicit RowTable(std::size_t width) : width_(width) {}

    Id add(Ids row, std::uint32_t hash, Id parent) {
        const auto store = [&] {
            if (size_ % kBlockRows == 0) {
                blocks_.resize(size_ / kBlockRows + 1);
                blocks_.back().reserve(kBlockRows * (width_ + 1));
            }
            blocks_.back().insert(blocks_.back().end(), row.begin(), row.end());
            blocks_.back().push_back(parent);
            ++size_;
        };
        return index_.findOrAdd(
            hash, [&](Id other) { return std::ranges::equal((*this)[other], row); }, store);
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
