// The part of TwoPlayerSearch that bounds a position by a sum of smaller games.
#include "solve/decomposition.h"
#include "solve/quick_evaluation.h"
#include "solve/two_player_search.h"

namespace fishcore {
namespace {

constexpr int kSplitFrom = 6;              // contested floes
constexpr int kAskedFrom = 26;             // free floes from which the evaluation is asked whether a split can succeed
constexpr Value kEvaluationSlack = kFish;  // by which it may fall short and the sum still be tried
constexpr int kUsualEffort = 7 * kLogUnit;
constexpr Value kAsidePrecision = 100;  // less than half a fish

}  // namespace

// The mover of `node` can answer wherever the rival plays, after starting in either part if it `moves_first`. Within
// each part that looks like a game in which the rival may pass, so the sum of those games is a lower bound.
Value TwoPlayerSearch::sum_lower_bound(const Node& node, Probe probe, bool moves_first, Move& start) {
    if (count(node.contested()) < kSplitFrom) return -kInfinite;
    const Decomposition split = Decomposition::best_of(node);
    if (split.aside == 0) return -kInfinite;
    const auto beyond = [&](Value sure) {
        return Probe{kTheyPass, probe.beta - sure, probe.cut_logit, probe.threshold};
    };
    // `joining` is the link if it goes aside, and otherwise empty.
    const auto sum_with = [&](Bitboard joining) {
        const Node aside = node.part(split.aside, split.link ^ joining);
        const Node rest = node.part(node.free() ^ split.aside, joining);
        const Value second = -value_aside(aside.passed(), kWePass);
        Value low = second + test_rest(rest, beyond(second), moves_first);
        if (low >= probe.beta || !moves_first) return low;
        const Value first = value_aside(aside, kTheyPass);
        if (first <= second) return low;
        const RootWatch elsewhere(context_, kMaxMoves);
        low = first + test_rest(rest, beyond(first), false);
        if (low >= probe.beta) start = stored_move(aside.within(live_in(aside, context_.solo)));
        return low;
    };
    const Value low = sum_with(0);
    return low >= probe.beta || split.link == 0 ? low : sum_with(split.link);
}

// Gives up at once on a large part in which the evaluation sees too little. Otherwise it allows less effort than the
// probe does, since the slides are still to be tried and may be easier.
Value TwoPlayerSearch::test_rest(const Node& rest, Probe probe, bool moves_first) {
    if (count(rest.free()) >= kAskedFrom) {
        State state = rest.state();
        state.turn = moves_first ? 0 : 1;
        if (expected_margin(state, 0, context_.solo) + kEvaluationSlack < probe.beta) return -kInfinite;
        probe.threshold = std::min(probe.threshold, (std::min(probe.threshold, kMostEffort) + kUsualEffort) / 2);
    }
    return moves_first ? test(rest, probe) : -test(rest.passed(), probe.after(0));
}

// The mover's margin in a small game in which one side may pass: what the other side can prove, to within a few floes.
Value TwoPlayerSearch::value_aside(const Node& aside, Relaxation game) {
    const RootWatch elsewhere(context_, kMaxMoves);
    const Bitboard live = live_in(aside, context_.solo);
    const Value cash = cash_in(aside, live, game, context_.solo);
    if (live == 0) return cash;
    const Node node = aside.within(live);
    const Key<2> key = key_of(node);
    const Entry known = table_.find(key, key.hash());
    Value low = std::max(-ice_.worth(node.theirs), known.low_version <= game ? known.low : -kInfinite);
    Value high = std::min(ice_.worth(node.ours), known.high_version >= game ? known.high : kInfinite);
    for (Value guess = 0; high - low > kAsidePrecision;) {
        const Value beta = std::clamp(guess, low + 1, high);
        const Value found = search(node, {game, beta, 0}).value;
        (found >= beta ? low : high) = found;
        guess = found + (found >= beta ? kFish : -kFish) / 2;
    }
    return cash + (game < kReal ? low : high);
}

}  // namespace fishcore
