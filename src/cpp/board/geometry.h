// The hexagonal grid as sets of cells, one bit each, in reading order:
//
//     a1 b1 .. h1        0  1 ..  7
//      a2 b2 .. h2        8  9 .. 15      rows 2, 4, 6 and 8 sit half a cell to the right
//     ..                 ..
//      a8 b8 .. h8       56 57 .. 63
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "platform.h"

namespace fishcore {

using Cells = std::uint64_t;

inline constexpr int kCells = 64;
inline constexpr Cells kColumnA = 0x0101010101010101;
inline constexpr Cells kColumnH = kColumnA << 7;
inline constexpr Cells kLeftRows = 0x00ff00ff00ff00ff;

constexpr Cells only(int cell) { return Cells{1} << cell; }
constexpr int count(Cells cells) { return std::popcount(cells); }
constexpr int first(Cells cells) { return std::countr_zero(cells); }
constexpr Cells lowest(Cells cells) { return cells & (0 - cells); }
constexpr bool several(Cells cells) { return (cells & (cells - 1)) != 0; }
constexpr Cells without(Cells cells, Cells others) { return cells & ~others; }

constexpr int take_first(Cells& cells) {
    const int cell = first(cells);
    cells &= cells - 1;
    return cell;
}

// Every cell that touches one of `cells`. Set is Cells, or several of them in a vector.
template <class Set>
constexpr Set around(Set cells) {
    const Set east = (cells << 1) & ~kColumnA;
    const Set west = (cells >> 1) & ~kColumnH;
    const Set between_rows = cells | (east & ~kLeftRows) | (west & kLeftRows);
    return east | west | (between_rows << 8) | (between_rows >> 8);
}

// The floes that hang together with `seed`, which are floes themselves.
constexpr Cells spread(Cells seed, Cells floes) {
    for (;;) {
        const Cells near = seed | (around(seed) & floes);
        seed = near | (around(near) & floes);
        if (seed == near) return seed;
    }
}

// The free floes that `penguins` could ever get to.
constexpr Cells reach(Cells penguins, Cells free) { return spread(around(penguins) & free, free); }

struct alignas(64) Compass {
    std::array<Cells, 3> down;  // east, south-east, south-west: towards higher bits
    std::array<Cells, 3> up;    // their opposites
    Cells ring;                 // the six neighbours
};

inline constexpr std::array<Compass, kCells> kCompass = [] {
    std::array<Compass, kCells> all{};
    constexpr std::array<std::array<int, 2>, 3> kSteps{{{2, 0}, {1, 1}, {-1, 1}}};  // in half cells and rows
    for (int cell = 0; cell < kCells; ++cell) {
        all[cell].ring = around(only(cell));
        for (int line = 0; line < 3; ++line) {
            const auto [across, down] = kSteps[line];
            int row = cell / 8 + down;
            for (int x = cell % 8 * 2 + cell / 8 % 2 + across; x >= 0 && x < 16 && row < 8; x += across, row += down) {
                const int other = row * 8 + x / 2;
                all[cell].down[line] |= only(other);
                all[other].up[line] |= only(cell);
            }
        }
    }
    return all;
}();

constexpr Cells ring(int cell) { return kCompass[cell].ring; }

// Where a penguin on `cell` can slide to.
FISHCORE_INLINE constexpr Cells slides(int cell, Cells free) {
    Cells targets = 0;
    for (int line = 0; line < 3; ++line) {
        const Cells down = kCompass[cell].down[line];
        const Cells up = kCompass[cell].up[line];
        targets |= down & ((down & ~free) - 1);
        targets |= up & (~Cells{0} << (63 - std::countl_zero((up & ~free) | 1)));
    }
    return targets & free;
}

// The cells that a slide from one of two cells to the other passes over.
constexpr Cells between(int one, int other) {
    const Compass& above = kCompass[one < other ? one : other];
    const Compass& below = kCompass[one < other ? other : one];
    return (above.down[0] & below.up[0]) | (above.down[1] & below.up[1]) | (above.down[2] & below.up[2]);
}

constexpr Cells all_slides(Cells penguins, Cells free) {
    Cells targets = 0;
    while (penguins != 0) targets |= slides(take_first(penguins), free);
    return targets;
}

}  // namespace fishcore
