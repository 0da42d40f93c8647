#include "solve/placement_estimate.h"

#include "endgame/contested.h"
#include "runtime/scored_moves.h"
#include "solve/networks.h"

namespace fishcore {
namespace {

constexpr Value kFutility = 4 * kFish;  // a search seldom moves the network's value further

// Values are the first player's margins.
Value search(ProofContext& context, State state, int depth, Value alpha, Value beta) {
    NodeCounter& counter = context.thread.counter;
    counter.tick();
    Reaches reaches;
    if (!keep_contested(state, context.solo, reaches)) return state.margin(0);
    const Key<2> key = loose_key_of(state);
    const Opinion opinion = remembered(context.tables.opinions, key, state, counter,
                                       [&] { return opinion_of(proof_networks().value, state, context.ice, reaches); });
    const Value guess = margin_in(opinion.scores(state), 2, 0);
    if (depth <= 0 || !state.placing() || guess + kFutility <= alpha || guess - kFutility >= beta) return guess;

    const std::uint64_t hash = key.hash();
    const Value base = state.margin(0);
    const Entry known = context.tables.placing_estimates.find(key, hash);
    if (known.work >= depth && (base + known.low >= beta || known.low == known.high)) return base + known.low;
    if (known.work >= depth && base + known.high <= alpha) return base + known.high;

    // A placement loses a ply for each factor of e by which the policy finds it less likely than the favourite.
    const Moves all = state.moves(context.ice);
    ScoredMoves moves;
    for (int i = 0; i < all.size(); ++i) {
        if (opinion.lag(i) <= Opinion::kLagUnit * depth + Opinion::kLagUnit / 2) moves.add(i, -opinion.lag(i));
    }
    const bool maximizes = state.turn == 0;
    Value best = maximizes ? -kInfinite : kInfinite;
    for (Value low = alpha, high = beta; !moves.empty() && low < high;) {
        const int i = moves.take_best();
        const int plies = depth - 1 - opinion.lag(i) / Opinion::kLagUnit;
        const Value value = search(context, state.played(all[i], context.ice), plies, low, high);
        best = maximizes ? std::max(best, value) : std::min(best, value);
        (maximizes ? low : high) = maximizes ? std::max(low, value) : std::min(high, value);
    }
    Entry found{.work = depth};
    if (best > alpha) found.low = best - base;
    if (best < beta) found.high = best - base;
    context.tables.placing_estimates.store(key, hash, found, counter);
    return best;
}

}  // namespace

Value estimate_placing(ProofContext& context, const State& state, int depth) {
    return search(context, state, depth, -kInfinite, kInfinite);
}

}  // namespace fishcore
