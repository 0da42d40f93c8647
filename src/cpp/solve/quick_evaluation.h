// The quick evaluation: a trained guess at how a position will end, from counts alone. It only steers proofs.
#pragma once

#include "endgame/solo_solver.h"
#include "nn/value_features.h"

namespace fishcore {

// Applies keep_contested to `state`.
Value expected_margin(State& state, int player, SoloSolver& solo);

}  // namespace fishcore
