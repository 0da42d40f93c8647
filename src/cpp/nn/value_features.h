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
};
using Features = std::array<PlayerFeatures, kMaxPlayers>;

void extract_features(const State& state, const Ice& ice, const Reaches& reaches, Features& features);

}  // namespace fishcore
