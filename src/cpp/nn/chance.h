// From an expected result to each player's expected share of the game's point.
#pragma once

#include "nn/value.h"

namespace fishcore {

using Chances = std::array<float, kMaxPlayers>;

// Falls off like exp(-x), from operations that round alike on every machine.
inline float fading(float x) { return 1 / (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x / 24)))); }

// In place of the depth of an alpha-beta search.
inline constexpr int kNoSearch = 0;
inline constexpr int kTreeSearch = -1;  // for one of its leaves

// The lead that makes a win e times as likely, in a state that keep_contested has cut down, after a search `depth`
// plies deep.
float lead_per_e(const State& state, int depth);

// A softmax of the scores, in which `scale` is such a lead. Once nothing is left to fight over, the scores are final.
inline Chances shares_of(const Scores& scores, const State& state, float scale) {
    const Value top = *std::max_element(scores.begin(), scores.begin() + state.players);
    Chances chances{};
    float total = 0;
    for (int player = 0; player < state.players; ++player) {
        const auto lag = static_cast<float>(top - scores[player]);
        total += chances[player] = state.free != 0 ? fading(lag / scale) : lag == 0 ? 1 : 0;
    }
    for (float& chance : chances) chance /= total;
    return chances;
}

inline Chances chances_of(const Scores& scores, const State& state, int depth = kNoSearch) {
    return shares_of(scores, state, lead_per_e(state, depth));
}

}  // namespace fishcore
