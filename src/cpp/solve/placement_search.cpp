#include "solve/placement_search.h"

#include "solve/placement_estimate.h"
#include "solve/two_player_search.h"

namespace fishcore {
namespace {

constexpr int kSearchedFrom = 14;  // free floes, below which a proof is cheaper than an estimate
constexpr int kSparePlies = 2;     // for the estimate's unlikely placements, which lose some
constexpr int kHistoryMemory = 8;  // successes

// At most. The last placement gains less by being like the others, as no placing position lies below it.
constexpr int history_bonus(int in_hand) { return in_hand == 0 ? kFish : 4 * kFish; }

// The tag tells these entries from those of sliding, whose table they share.
Key<2> key_of(const State& state) {
    const int rival = state.turn ^ 1;
    return {{state.free | state.penguins[state.turn], state.free | state.penguins[rival]},
            static_cast<std::uint32_t>(8 * state.hand[state.turn] + state.hand[rival])};
}

}  // namespace

// The position after a placement, and what its player to move is asked.
struct PlacementSearch::Child {
    State state;
    bool is_over;
    int sign;  // 1 if the same player moves again, and otherwise -1
    Value gain;
    Value beta;
};

PlacementSearch::Child PlacementSearch::child_of(const State& state, Move move, Value beta) const {
    State next = state.played(move, ice_);
    const bool is_over = !next.skip_stuck(ice_);
    const Value gain = ice_.worth_at(move.to);
    if (next.turn == state.turn) return {next, is_over, 1, gain, beta - gain};
    return {next, is_over, -1, gain, gain - beta + 1};
}

Move PlacementSearch::tt_move(const State& state) const {
    return table_.find(key_of(state), key_of(state).hash()).move;
}

Value PlacementSearch::test(const State& state, Value beta) {
    const Value all = ice_.worth(state.free);
    if (all < beta) return all;
    if (-all >= beta) return -all;
    const Key<2> key = key_of(state);
    const std::uint64_t hash = key.hash();
    Entry known = table_.find(key, hash);
    if (known.low >= beta) return known.low;
    if (known.high < beta) return known.high;

    const Nodes began = context_.thread.counter.nodes();
    context_.thread.counter.tick();
    Move move = fresh_move(known, beta);
    const Value value = search_moves(state, beta, hash, move);
    (value >= beta ? known.low : known.high) = value;
    if (value >= beta) known.move = move;
    if (value >= beta && context_.root != nullptr) context_.root->success = move;
    known.work = std::max(known.work, work_of(context_.thread.counter.nodes() - began));
    table_.store(key, hash, known, context_.thread.counter);
    return value;
}

Value PlacementSearch::search_moves(const State& state, Value beta, std::uint64_t hash, Move& best_move) {
    const Moves all = state.moves(ice_);
    Value best = -kInfinite;
    const auto succeeds = [&](Move move, const Child& child, Value value) {
        best = std::max(best, child.gain + child.sign * value);
        if (best < beta) return false;
        best_move = move;
        return true;
    };
    // The same penguins are placed in many orders, so a child has often been met before.
    Moves open;
    for (const Move move : all) {
        const Child child = child_of(state, move, beta);
        const Key<2> key = key_of(child.state);
        const std::optional<Value> known = answer_in(table_.find(key, key.hash()), {kReal, child.beta, 0});
        if (!known) open.add(move.from, bit(move.to));
        if (known && succeeds(move, child, *known)) return best;
    }

    // The estimate stops at the end of placing, as looking further costs more than it saves.
    const int in_hand = state.hand[0] + state.hand[1] - 1;
    const int depth = std::clamp((count(state.free) - kSearchedFrom) / 2, 0, in_hand + kSparePlies);
    auto& history = history_[in_hand];
    std::array<Value, kCells> leads;
    Value top = -kInfinite;
    ScoredMoves moves(open, [&](Move move) {
        const Value margin = (state.turn == 0 ? 1 : -1) * estimate_placing(context_, state.played(move, ice_), depth);
        top = std::max(top, leads[move.to] = margin - state.margin(state.turn) - beta);
        return move == best_move ? ScoredMoves::kTop : leads[move.to] + history[move.to];
    });
    RootWatch watch(context_, open.size());
    // Where every move is expected to fail, threads need not wait for the first.
    visit_moves(context_.thread.busy, hash, moves, top > -kFish / 2, [&](int i) {
        const Child child = child_of(state, open[i], beta);
        if (succeeds(open[i], child, test_child(child, child.sign * leads[open[i].to]))) return true;
        watch.note_failure();
        return false;
    });
    if (best < beta) return best;
    for (std::int16_t& merit : history) merit = static_cast<std::int16_t>(merit - merit / kHistoryMemory);
    history[best_move.to] += static_cast<std::int16_t>(history_bonus(in_hand) / kHistoryMemory);
    return best;
}

// `lead` is how far the child's player is expected to end above what is asked.
Value PlacementSearch::test_child(const Child& child, Value lead) {
    if (child.is_over) return 0;
    if (child.state.placing()) return test(child.state, child.beta);
    return TwoPlayerSearch(context_).test(Node::of(child.state), {kReal, child.beta, lead < 0 ? -1 : 0});
}

}  // namespace fishcore
