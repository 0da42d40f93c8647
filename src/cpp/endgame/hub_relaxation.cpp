#include "endgame/hub_relaxation.h"

#include "runtime/transposition_table.h"

namespace fishcore {

// Floes get left behind where those with few neighbours compete for them, so such places stay outside the hub.
Bitboard hub_in(Region region, int size, std::uint64_t random) {
    constexpr std::array<int, 7> kNeed{0, 60, 40, 16, 6, 2, 0};  // by the number of neighbours
    constexpr int kNoise = 64;
    constexpr int kCompactness = 16;
    std::array<int, kCells> risk{};
    for (Bitboard floes = region.floes; floes != 0;) {
        const int cell = pop_lsb(floes);
        const Bitboard neighbours = ring(cell) & region.floes;
        risk[cell] += static_cast<int>(Key<2>{{bit(cell), random}}.hash() % kNoise);
        for (Bitboard near = neighbours; near != 0;) risk[pop_lsb(near)] += kNeed[count(neighbours)];
    }
    Bitboard hub = 0;
    for (Bitboard edge = region.floes; edge != 0 && count(region.floes ^ hub) > size;
         edge = around(hub) & region.floes & ~hub) {
        int safest = lsb(edge);
        while (edge != 0) {
            const int cell = pop_lsb(edge);
            if (risk[cell] < risk[safest]) safest = cell;
        }
        hub |= bit(safest);
        for (Bitboard near = ring(safest); near != 0;) risk[pop_lsb(near)] -= kCompactness;
    }
    return hub;
}

}  // namespace fishcore
