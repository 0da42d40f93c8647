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

// Stands for the player against whom the others combine, where they do not.
inline constexpr int kNoCoalition = -1;

// Who is helped and who is hindered depends on the scores. So with three or four players, all but `lone` tell how far
// they lag behind the best of them, in place of the number of players.
inline void note_lags(const State& state, int lone, Features& features) {
    const Value best = state.best_rival(lone);
    for (int rival = 0; rival < state.players; ++rival) {
        if (rival != lone)
            features[rival].overall[1] = static_cast<std::int16_t>(std::min(fish_in(best - state.score[rival]), 30));
    }
}

}  // namespace fishcore
