// A bitboard spelt out as a plane of 64 numbers.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "board/bitboard.h"

namespace fishcore {

// Writes 1 or 0 for each of the 64 cells.
template <class Item>
void write_cells(Bitboard cells, Item* plane) {
    constexpr int kRow = 8;
    static constexpr auto kRows = [] {
        std::array<std::array<Item, kRow>, 1 << kRow> rows{};
        for (int bits = 0; bits < 1 << kRow; ++bits) {
            for (int column = 0; column < kRow; ++column) rows[bits][column] = static_cast<Item>((bits >> column) & 1);
        }
        return rows;
    }();
    for (int row = 0; row < kRow; ++row, plane += kRow, cells >>= kRow) {
        std::memcpy(plane, kRows[cells & 0xff].data(), sizeof kRows[0]);
    }
}

#if defined(__AVX2__)
inline void write_cells(Bitboard cells, std::uint8_t* plane) {
    constexpr std::int64_t kEach = kColumnA;  // a 1 in each byte
    const __m256i all = _mm256_set1_epi64x(static_cast<std::int64_t>(cells));
    const __m256i columns = _mm256_set1_epi64x(static_cast<std::int64_t>(0x8040201008040201));
    const auto four_rows = [&](std::int64_t top) {
        const __m256i rows = _mm256_setr_epi64x(top * kEach, (top + 1) * kEach, (top + 2) * kEach, (top + 3) * kEach);
        return _mm256_min_epu8(_mm256_and_si256(_mm256_shuffle_epi8(all, rows), columns), _mm256_set1_epi8(1));
    };
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(plane), four_rows(0));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(plane) + 1, four_rows(4));
}
#endif

}  // namespace fishcore
