// Seeded shuffles and choices.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "board/random.h"
#include "familie/tile.h"

namespace fishcore::familie {

class Random {
  public:
    explicit Random(std::uint64_t seed) : source_(seed) {}

    std::uint64_t bits() { return source_.bits(); }

    // Rounds differently from SplitMix64::below, and saved games depend on that.
    int below(int count) { return static_cast<int>(((bits() >> 8U) * static_cast<std::uint64_t>(count)) >> 56U); }

    int one_of(Spots spots) {
        for (int skipped = below(std::popcount(spots)); skipped > 0; --skipped) spots &= spots - 1;
        return lowest(spots);
    }

    void shuffle(std::span<Tile> tiles) {
        for (int left = static_cast<int>(tiles.size()); left > 1; --left)
            std::swap(tiles[left - 1], tiles[below(left)]);
    }

  private:
    SplitMix64 source_;
};

}  // namespace fishcore::familie
