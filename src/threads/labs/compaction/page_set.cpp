#include "threads/labs/compaction/page_set.h"

#include <algorithm>
#include <utility>

namespace lockstep::threads {

PageSet::PageSet(const ZoneShape& shape)
    : member_(static_cast<std::size_t>(shape.pages())),
      inBlock_(static_cast<std::size_t>(shape.blocks)),
      blockPages_(shape.blockPages) {}

void PageSet::insert(int page) {
    if (std::exchange(member_[static_cast<std::size_t>(page)], 1) == 0)
        ++inBlock_[static_cast<std::size_t>(page / blockPages_)];
}

bool PageSet::erase(int page) {
    if (!contains(page)) return false;
    member_[static_cast<std::size_t>(page)] = 0;
    --inBlock_[static_cast<std::size_t>(page / blockPages_)];
    return true;
}

int PageSet::takeAny(std::minstd_rand& random) {
    return takeAmong(0, static_cast<int>(member_.size()), random);
}

int PageSet::takeFromFullestBlock(std::minstd_rand& random) {
    const auto block = static_cast<int>(std::ranges::max_element(inBlock_) - inBlock_.begin());
    return takeAmong(block * blockPages_, blockPages_, random);
}

int PageSet::takeAmong(int first, int count, std::minstd_rand& random) {
    // Guessing is fair to every page. A search alone would favour those that follow a gap.
    constexpr int kGuesses = 8;
    int offset = 0;
    for (int tries = 0; tries < kGuesses + count; ++tries) {
        offset = (tries < kGuesses ? static_cast<int>(random() / 2) : offset + 1) % count;
        if (erase(first + offset)) return first + offset;
    }
    return kNoPage;
}

int PageSet::takeWholeBlock() {
    const auto found = std::ranges::find(inBlock_, blockPages_);
    if (found == inBlock_.end()) return kNoPage;
    *found = 0;
    const auto block = found - inBlock_.begin();
    std::fill_n(member_.begin() + block * blockPages_, blockPages_, 0);
    return static_cast<int>(block);
}

SplitPages splitHugePage(const ZoneShape& shape, int block, std::uint32_t seed, PageSet& lru) {
    std::minstd_rand random(seed);
    SplitPages split;
    for (int page = block * shape.blockPages; page < (block + 1) * shape.blockPages; ++page) {
        const int evicted =
            std::cmp_less(random() % 100, shape.usedPercent) ? lru.takeFromFullestBlock(random) : kNoPage;
        (evicted == kNoPage ? split.unused : split.kept).push_back(page);
        if (evicted != kNoPage) split.evicted.push_back(evicted);
    }
    for (const int page : split.kept) lru.insert(page);
    return split;
}

} // namespace lockstep::threads
