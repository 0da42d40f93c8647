// From an expected result to each player's expected share of the game's point.
#pragma once

#include "nn/value.h"

namespace fishcore {

using Chances = std::array<float, kMaxPlayers>;

// Falls off like exp(-x), from operations that round alike on every machine.
inline float fading(float x) { return 1 / (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x / 24)))); }

// The lead that makes a win e times as likely, in a state that keep_contested has cut down, after a search `depth`
// plies deep. training/calibrate.py fits the numbers to games.
inline float lead_per_e(const State& state, int depth) {
    struct Fit {
        float base;
        float per_floe;
        float per_placement;
        float plies_to_halve;
    };
    const Fit fit = state.players == 2 ? Fit{100, 8, 10, 20} : Fit{250, 10, 0, 1000};
    if (state.free == 0) return 1;
    const auto floes = static_cast<float>(count(state.free));
    const auto placements = static_cast<float>(state.hand[0] + state.hand[1] + state.hand[2] + state.hand[3]);
    return (fit.base + fit.per_floe * floes + fit.per_placement * placements) /
           (1 + static_cast<float>(depth) / fit.plies_to_halve);
}

inline Chances chances_of(const Scores& scores, const State& state, int depth = 0) {
    const Value top = *std::max_element(scores.begin(), scores.begin() + state.players);
    const float scale = lead_per_e(state, depth);
    Chances chances{};
    float total = 0;
    for (int player = 0; player < state.players; ++player) {
        const auto lag = static_cast<float>(top - scores[player]);
        total += chances[player] = state.free != 0 ? fading(lag / scale) : lag == 0 ? 1 : 0;
    }
    for (float& chance : chances) chance /= total;
    return chances;
}

}  // namespace fishcore
