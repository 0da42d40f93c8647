// Trained guesses at how a position will end. They only steer proofs.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/value_features.h"

namespace fishcore {

// From counts alone. Applies keep_contested to `state`. With two players, placing must have ended.
Value expected_margin(State& state, int player, SoloSolver& solo);

// For the first of two players, also while placing. It is several times as slow.
Value margin_by_value_network(State state, SoloSolver& solo);

}  // namespace fishcore
