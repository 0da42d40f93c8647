// From an expected result to how sure it is, and to each player's expected share of the game's point.
#pragma once

#include "solve/proof_cost.h"

namespace fishcore {

using Chances = std::array<float, kMaxPlayers>;

// How far results lie from an estimate, as a Value. The training fits the numbers.
struct Spread {
    std::array<float, 7> numbers;

    // For a state that keep_contested has cut down, after a search `depth` plies deep. See Opinion for `doubt`.
    float of(const State& state, int depth = 0, Value doubt = 0) const {
        const auto& [base, per_doubt, per_floe, per_floe_squared, per_placement, per_ply, per_ply_squared] = numbers;
        const auto placements = static_cast<float>(state.in_hand());
        const auto floes = static_cast<float>(count(state.free));
        // The depth at which a search becomes exact grows about as the square of this.
        const float size = depth == 0 ? 1 : static_cast<float>(std::max(proof_doublings(state), 8)) / 14;
        const float plies = static_cast<float>(depth) / (size * size);
        return (base + per_doubt * static_cast<float>(doubt) + (per_floe + per_floe_squared * floes) * floes +
                per_placement * placements) /
               (1 + (per_ply + per_ply_squared * plies) * plies);
    }
};

// Falls off like exp(-x), from operations that round alike on every machine.
inline float fading(float x) { return 1 / (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x / 24)))); }

// A softmax of the scores, in which a lead of `scale` makes a win e times as likely. Once nothing is left to fight
// over, the scores are final.
inline Chances shares_of(const Scores& scores, const State& state, float scale) {
    Value top = scores[0];
    for (int player = 1; player < state.players; ++player) top = std::max(top, scores[player]);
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
