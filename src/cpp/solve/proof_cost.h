#pragma once

#include "board/state.h"

namespace fishcore {

// What the logarithm of a proof's nodes is fitted to: 1, the contested floes, the largest area of them, the borders
// between two of them counted from both, and the penguins' exits onto them.
using CostTerms = std::array<int, 5>;
CostTerms cost_terms_of(const State& state);

// A guess at the nodes that it takes to prove the margin. It is typically off by a factor of three.
double predicted_proof_nodes(const State& state);

// Its base-2 logarithm, rounded down.
int proof_doublings(const State& state);

// The nodes for just the side of a margin on which the value lies, if that is expected to be `lead` away from it.
double predicted_probe_nodes(const State& state, Value lead);

// The same for a lead of 0, as an effort (see effort.h).
int predicted_effort(const State& state);

}  // namespace fishcore
