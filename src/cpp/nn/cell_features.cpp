#include "nn/cell_features.h"

#include "board/planes.h"
#include "board/shape.h"

namespace fishcore {
namespace {

FISHCORE_INLINE CellBytes transposed(const std::array<Bitboard, 8>& planes) {
#if defined(FISHCORE_AVX512)
    __m512i bytes = _mm512_setzero_si512();
    for (int i = 0; i < 8; ++i)
        bytes = _mm512_mask_add_epi8(bytes, planes[i], bytes, _mm512_set1_epi8(static_cast<char>(1 << i)));
    return std::bit_cast<CellBytes>(bytes);
#else
    CellBytes bytes{};
    for (int i = 7; i >= 0; --i) {
        CellBytes plane;
        write_cells(planes[i], plane.data());
        for (int cell = 0; cell < kCells; ++cell)
            bytes[cell] = static_cast<std::uint8_t>(2 * bytes[cell] + plane[cell]);
    }
    return bytes;
#endif
}

}  // namespace

CellBytes ice_bytes(Bitboard free, const Ice& ice) {
    const std::array<Bitboard, 6> sides = sides_of(free);
    return transposed(
        {sides[0], sides[1], sides[2], sides[3], sides[4], sides[5], free & ice.more[0], free & ice.more[1]});
}

CellBytes player_bytes(Bitboard penguins, Bitboard free, Bitboard reached, const PlayerFeatures& features) {
    const Bitboard beside = around(penguins);
    return transposed({penguins, beside, around(beside & free) & free, features.targets, features.shared_targets,
                       features.by_steps, features.by_slide, reached});
}

}  // namespace fishcore
