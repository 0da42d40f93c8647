#pragma once

#include "board/state.h"

namespace fishcore {

// A guess at the nodes that it takes to prove the margin. It is typically off by a factor of three.
double predicted_proof_nodes(const State& state);

// The same for just the side of a margin on which the value lies, if that is expected to be `lead` away from it.
double predicted_probe_nodes(const State& state, Value lead);

}  // namespace fishcore
