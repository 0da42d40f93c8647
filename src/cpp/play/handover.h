// Where a proof is cheaper than the rest of an estimate's search, the estimate asks the prover. So more depth takes it
// smoothly to the exact value. The prover is only ever asked about a real position, and never sees a value of the
// estimate, so no guess reaches a bound.
#pragma once

#include "solve/paranoid_search.h"
#include "solve/proof_cost.h"

namespace fishcore {

// Than so many nodes. `lead` is how far the position's value seems to lie outside the window.
inline bool is_cheaper_to_prove(const State& state, double nodes, Value lead) {
    constexpr int kMostPrivateFloes = 20;  // a larger catch can take seconds, which the prediction knows nothing of
    return !state.placing() && predicted_probe_nodes(state, lead) <= nodes &&
           count(state.free & ~contested_in(reaches_of(state))) <= kMostPrivateFloes;
}

// The margin in whole fish for the side to move, or a bound on it outside the window. Waiting moves are ignored, as
// everywhere in an estimate: each probe goes to the relaxed game that can prove the expected answer.
inline Value margin_by_proof(ProofContext& context, const State& state, int player, Value guess, Value alpha,
                             Value beta) {
    ParanoidSearch prover(context, player);
    const int least = (alpha >> 8) + 1;  // the fish that are above alpha
    const int enough = (beta + kFish - 1) >> 8;
    int low = -kInfinite;
    int high = kInfinite;
    for (int fish = fish_in(guess); low < high && low < enough && high >= least;) {
        const Value asked = std::clamp(fish, std::max(low + 1, least), std::min(high, enough)) * kFish - kFish / 2;
        const Relaxation game = guess >= asked ? kTheyAreFavoured : kWeAreFavoured;
        const Value found =
            state.turn == player ? prover.test(state, game, asked) : -prover.test(state, flipped(game), 1 - asked);
        (found >= asked ? low : high) = fish = std::clamp(fish_in(found), low, high);
    }
    return (high < least ? high : low) * kFish;
}

}  // namespace fishcore
