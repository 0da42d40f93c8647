// What the evaluation looks at: small counts for each penguin and each player, none tied to a place on the board.
#pragma once

#include "board/reach.h"
#include "nn/inputs.h"

namespace fishcore {

inline constexpr int kPenguinFeatures = 28;
inline constexpr int kPlayerFeatures = 24;

struct PlayerFeatures {
    int penguins;
    Activations<kPlayerFeatures> overall;
    Counts<kPenguinFeatures> each;
    Bitboard targets;
    Bitboard shared_targets;  // of two or more of these penguins
    Bitboard by_steps;        // the floes that nobody is nearer to
    Bitboard by_slide;        // the same by one slide and then steps
};
using Features = std::array<PlayerFeatures, kMaxPlayers>;

void extract_features(const State& state, const Ice& ice, const Reaches& reaches, Features& features);

}  // namespace fishcore
