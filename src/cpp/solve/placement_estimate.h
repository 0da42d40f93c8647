// The value by which a proof orders placements: a short alpha-beta search with the value network.
#pragma once

#include "solve/context.h"

namespace fishcore {

// The first player's expected margin, after a search of at most `depth` placements. Two players only.
Value estimate_placing(ProofContext& context, const State& state, int depth);

}  // namespace fishcore
