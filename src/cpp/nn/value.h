// The quick evaluation: a trained guess at how a position will end, from counts alone.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/value_features.h"

namespace fishcore {

using Scores = std::array<Value, kMaxPlayers>;

// Cashes in the private regions of `state` at their catch, which leaves only what is still fought over, and passes the
// turn on to someone who can move there. False if nothing is left.
bool keep_contested(State& state, SoloSolver& solo, Reaches& reaches);

// For a state that keep_contested has left something of.
Value contested_margin(const State& state, int player, const Ice& ice, const Reaches& reaches);

// All that the network saw and made of two players sliding, for another network to build on.
inline constexpr int kValueActivations = 144;
// Returns the margin that the player to move has still to come.
Value forward_two_players(const State& state, const Ice& ice, const Reaches& reaches, std::int16_t* activations);

// These apply keep_contested to `state`, so that a search can go on from there; `state.free` is 0 if nothing is left.
Value expected_margin(State& state, int player, SoloSolver& solo);
Scores expected_scores(State& state, SoloSolver& solo);  // for three and four players, each playing for themselves

inline Value margin_in(const Scores& scores, int players, int player) {
    Value rival = -kInfinite;
    for (int other = 0; other < players; ++other) {
        if (other != player) rival = std::max(rival, scores[other]);
    }
    return scores[player] - rival;
}

}  // namespace fishcore
