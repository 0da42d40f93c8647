// SplitMix64. The standard library's distributions differ between platforms, and a seed must not.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "familie/tile.h"

namespace fishcore::familie {

class Random {
  public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // The number at `index` in the sequence of `seed`, without drawing those before it.
    static std::uint64_t at(std::uint64_t seed, std::uint64_t index) {
        std::uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t next() { return at(state_, drawn_++); }

    // For counts up to 64, no result is likelier than another by more than one part in 2^50.
    int below(int count) { return static_cast<int>(((next() >> 8U) * static_cast<std::uint64_t>(count)) >> 56U); }

    int one_of(Spots spots) {
        for (int skipped = below(std::popcount(spots)); skipped > 0; --skipped) spots &= spots - 1;
        return lowest(spots);
    }

    void shuffle(std::span<Tile> tiles) {
        for (int left = static_cast<int>(tiles.size()); left > 1; --left)
            std::swap(tiles[left - 1], tiles[below(left)]);
    }

  private:
    std::uint64_t state_;
    std::uint64_t drawn_ = 0;
};

}  // namespace fishcore::familie
