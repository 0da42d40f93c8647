// Neighbours, flood fills and straight lines on the hexagonal grid: the move generator.
#pragma once

#include <array>
#include <bit>

#include "board/bitboard.h"

namespace fishcore {

// Every cell that touches one of `cells`. Set is Bitboard, or several of them in a vector.
template <class Set>
constexpr Set around(Set cells) {
    const Set east = (cells << 1) & ~kColumnA;
    const Set west = (cells >> 1) & ~kColumnH;
    const Set between_rows = cells | (east & ~kLeftRows) | (west & kLeftRows);
    return east | west | (between_rows << 8) | (between_rows >> 8);
}

// The floes that hang together with `seed`, which are floes themselves.
constexpr Bitboard flood_fill(Bitboard seed, Bitboard floes) {
    for (;;) {
        const Bitboard near = seed | (around(seed) & floes);
        seed = near | (around(near) & floes);
        if (seed == near) return seed;
    }
}

// The free floes that `penguins` could ever get to.
constexpr Bitboard reach(Bitboard penguins, Bitboard free) { return flood_fill(around(penguins) & free, free); }

struct alignas(64) Compass {
    std::array<Bitboard, 3> down;  // east, south-east, south-west: towards higher bits
    std::array<Bitboard, 3> up;    // their opposites
    Bitboard ring;                 // the six neighbours
};

inline constexpr std::array<Compass, kCells> kCompass = [] {
    std::array<Compass, kCells> all{};
    constexpr std::array<std::array<int, 2>, 3> kSteps{{{2, 0}, {1, 1}, {-1, 1}}};  // in half cells and rows
    for (int cell = 0; cell < kCells; ++cell) {
        all[cell].ring = around(bit(cell));
        for (int line = 0; line < 3; ++line) {
            const auto [across, down] = kSteps[line];
            int row = cell / 8 + down;
            for (int x = cell % 8 * 2 + cell / 8 % 2 + across; x >= 0 && x < 16 && row < 8; x += across, row += down) {
                const int other = row * 8 + x / 2;
                all[cell].down[line] |= bit(other);
                all[other].up[line] |= bit(cell);
            }
        }
    }
    return all;
}();

constexpr Bitboard ring(int cell) { return kCompass[cell].ring; }

// Where a penguin on `cell` can slide to.
FISHCORE_INLINE constexpr Bitboard slides(int cell, Bitboard free) {
    Bitboard targets = 0;
    for (int line = 0; line < 3; ++line) {
        const Bitboard down = kCompass[cell].down[line];
        const Bitboard up = kCompass[cell].up[line];
        targets |= down & ((down & ~free) - 1);
        targets |= up & (~Bitboard{0} << (63 - std::countl_zero((up & ~free) | 1)));
    }
    return targets & free;
}

// The cells that a slide from one of two cells to the other passes over.
constexpr Bitboard between(int one, int other) {
    const Compass& above = kCompass[one < other ? one : other];
    const Compass& below = kCompass[one < other ? other : one];
    return (above.down[0] & below.up[0]) | (above.down[1] & below.up[1]) | (above.down[2] & below.up[2]);
}

constexpr Bitboard all_slides(Bitboard penguins, Bitboard free) {
    Bitboard targets = 0;
    while (penguins != 0) targets |= slides(pop_lsb(penguins), free);
    return targets;
}

}  // namespace fishcore
