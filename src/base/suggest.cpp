#include "base/suggest.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace lockstep {
namespace {

constexpr std::size_t kLongestWord = 64;

bool alike(char left, char right) {
    return std::tolower(static_cast<unsigned char>(left)) == std::tolower(static_cast<unsigned char>(right));
}

// Insertions, deletions, changes and swaps of neighbours. Case is free.
std::size_t editsBetween(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> old(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] =
                std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (alike(from[i - 1], to[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && alike(from[i - 1], to[j - 2]) && alike(from[i - 2], to[j - 1]))
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string didYouMean(std::string_view word, const std::vector<std::string_view>& candidates) {
    if (word.size() > kLongestWord) return "";
    std::string_view best;
    std::size_t fewest = std::min<std::size_t>(word.size() / 3, 3) + 1;
    for (const std::string_view candidate : candidates) {
        if (candidate == word || candidate.size() > word.size() + 3) continue;
        const std::size_t edits = editsBetween(word, candidate);
        if (edits >= fewest) continue;
        fewest = edits;
        best = candidate;
    }
    return best.empty() ? "" : " Did you mean '" + std::string(best) + "'?";
}

} // namespace lockstep
