#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "threads/labs/compaction/compaction_step.h"

namespace lockstep::threads {

// The pages on one of the zone's lists. Their order on it plays no part here, so none is kept.
class PageSet {
public:
    explicit PageSet(const ZoneShape& shape);

    [[nodiscard]] bool contains(int page) const { return member_[static_cast<std::size_t>(page)] != 0; }
    void insert(int page);
    bool erase(int page); // false if it was not there

    // Each gives kNoPage if there is none.
    int takeAny(std::minstd_rand& random);
    int takeFromFullestBlock(std::minstd_rand& random);
    int takeWholeBlock();

private:
    int takeAmong(int first, int count, std::minstd_rand& random);

    std::vector<std::uint8_t> member_;
    std::vector<int> inBlock_;
    int blockPages_;
};

struct SplitPages {
    std::vector<int> kept;    // of the block, and now on the LRU list
    std::vector<int> evicted; // from the LRU list, one for each that was kept
    std::vector<int> unused;  // the rest of the block
};

// The fragmenter. A huge page that is done with leaves some of its small pages in use, and as many others
// are evicted from where compaction packed them, so that memory stays as full and as scattered as it was.
// The scene repeats this from the seed.
SplitPages splitHugePage(const ZoneShape& shape, int block, std::uint32_t seed, PageSet& lru);

} // namespace lockstep::threads
