// Joins an estimate to the proven bounds of a Solution, and says how sure it is.
#pragma once

#include "engine/query.h"
#include "play/evaluate.h"

namespace fishcore {

// Sets `expected`, `margin` and `error`, within the bounds.
inline void set_estimate(Solution& found, Value expected, float error) {
    found.expected = std::clamp(expected, found.lower, found.upper);
    found.margin = std::clamp(fish_in(expected) * kFish, found.lower, found.upper);
    found.error =
        std::min(static_cast<Value>(error), std::max(found.expected - found.lower, found.upper - found.expected));
}

// Takes `chances` as far as the bounds allow.
inline void set_chances(Solution& found, const Chances& chances, int players, int player) {
    constexpr float kLeastChance = 1e-4F;  // only a proof makes a result certain
    found.chances = {};
    if (found.lower > 0) {
        found.chances[player] = 1;
    } else if (players > 2) {  // the bounds assume a coalition, which says little about a real game
        const float least = found.exact ? 0 : 1e-7F;
        for (int seat = 0; seat < players; ++seat) found.chances[seat] = std::clamp(chances[seat], least, 1 - least);
    } else {
        const float most = found.upper < 0 ? 0 : found.upper == 0 ? 0.5F : 1 - kLeastChance;
        found.chances[player] = std::min(std::max(chances[player], found.lower == 0 ? 0.5F : kLeastChance), most);
        found.chances[1 - player] = 1 - found.chances[player];
    }
}

// Both, for the player's margin from a search that is worth `depth` plies.
inline void set_searched(Solution& found, Value expected, int depth, const Evaluation& root, int player,
                         const PlayNetworks& networks) {
    const State& state = root.contested;
    set_estimate(found, expected, networks.error[state.players - 2].of(state, depth, root.doubt));
    Scores scores{};
    scores[player] = found.expected;
    set_chances(found, state.players > 2 ? root.chances : shares_of(scores, state, networks.chance[0].of(state, depth)),
                state.players, player);
}

}  // namespace fishcore
