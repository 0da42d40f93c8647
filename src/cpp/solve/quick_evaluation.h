// The quick evaluation: a trained guess at how a position will end, from counts alone. It only steers proofs.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/value_features.h"

namespace fishcore {

// Applies keep_contested to `state`. With two players, placing must have ended.
Value expected_margin(State& state, int player, SoloSolver& solo);

// The same for the first of two players, also while placing, and several times as slow.
Value margin_by_value_network(State state, SoloSolver& solo);

}  // namespace fishcore
