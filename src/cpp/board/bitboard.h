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

using Bitboard = std::uint64_t;

using Four = std::array<Bitboard, 4>;

inline constexpr int kCells = 64;
inline constexpr Bitboard kColumnA = 0x0101010101010101;
inline constexpr Bitboard kColumnH = kColumnA << 7;
inline constexpr Bitboard kLeftRows = 0x00ff00ff00ff00ff;

constexpr Bitboard bit(int cell) { return Bitboard{1} << cell; }
constexpr int count(Bitboard cells) { return std::popcount(cells); }
constexpr int lsb(Bitboard cells) { return std::countr_zero(cells); }
constexpr Bitboard lowest(Bitboard cells) { return cells & (0 - cells); }
constexpr bool several(Bitboard cells) { return (cells & (cells - 1)) != 0; }
constexpr Bitboard without(Bitboard cells, Bitboard others) { return cells & ~others; }

constexpr int pop_lsb(Bitboard& cells) {
    const int cell = lsb(cells);
    cells &= cells - 1;
    return cell;
}

// The cell with `index` others before it, as a set.
inline Bitboard nth(Bitboard cells, int index) {
#if defined(__AVX2__)
    return _pdep_u64(bit(index), cells);
#else
    for (; index != 0; --index) cells &= cells - 1;
    return lowest(cells);
#endif
}

}  // namespace fishcore
