// What the graph networks are told about each cell: a byte for the ice there, and one for each player.
#pragma once

#include "nn/value_features.h"

namespace fishcore {

using CellBytes = std::array<std::uint8_t, kCells>;

// Six bits for the neighbours that are floes, clockwise, and two for the fish.
CellBytes ice_bytes(Bitboard free, const Ice& ice);
CellBytes player_bytes(Bitboard penguins, Bitboard free, Bitboard reached, const PlayerFeatures& features);

// Neighbours that are alike but for turning or mirroring have the same number.
inline constexpr int kNeighbourhoods = 13;
inline constexpr auto kNeighbourhoodOf = [] {
    std::array<int, 64> numbers{};
    int next = 0;
    for (int sides = 0; sides < 64; ++sides) {
        int mirrored = 0;
        for (int side = 0; side < 6; ++side) mirrored |= (sides >> side & 1) << (5 - side);
        int least = sides;
        for (int turn = 0; turn < 6; ++turn)
            least = std::min({least, sides * 65 >> turn & 63, mirrored * 65 >> turn & 63});
        numbers[sides] = least == sides ? next++ : numbers[least];
    }
    return numbers;
}();

// The bytes stand for inputs that are 0 or 1.
inline constexpr int kIceInputs = kNeighbourhoods + 3;
inline constexpr int kPlayerInputs = 8;
constexpr unsigned ice_inputs(int byte) {
    return 1U << kNeighbourhoodOf[byte & 63] | ((1U << (byte >> 6)) - 1) << kNeighbourhoods;
}

}  // namespace fishcore
