// The quick evaluation: a trained guess at how a position will end, from counts alone. It only steers proofs.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/value_features.h"

namespace fishcore {

// Returns the margin that the player to move has still to come, and leaves the activations for another network to
// build on. Placing must have ended, and every region must have a contested floe.
Value forward_two_players(const State& state, const Ice& ice, const Reaches& reaches, std::int16_t* activations);

// Applies keep_contested to `state`.
Value expected_margin(State& state, int player, SoloSolver& solo);

}  // namespace fishcore
