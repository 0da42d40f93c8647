#include "solve/paranoid_search.h"

#include "solve/placement_search.h"
#include "solve/quick_evaluation.h"
#include "solve/two_player_search.h"

namespace fishcore {
namespace {

constexpr int kSharedFrom = 10;     // free floes from which threads divide the moves between them
constexpr int kEvaluatedFrom = 13;  // contested floes from which ordering by the evaluation pays
constexpr unsigned kEveryone = (1U << kMaxPlayers) - 1;

bool has(unsigned players, int player) { return (players >> player & 1) != 0; }

}  // namespace

Move ParanoidSearch::tt_move(const State& state, Relaxation relaxation) {
    if (state.players != 2) return kNoMove;
    if (state.placing()) return PlacementSearch(context_).tt_move(state);
    return TwoPlayerSearch(context_).tt_move(state, state.turn == player_ ? relaxation : flipped(relaxation));
}

Value ParanoidSearch::test(State state, Relaxation relaxation, Value beta, int cut_logit) {
    if (state.players == 2 && state.skip_stuck(ice_)) return test_two_players(state, relaxation, beta, cut_logit);
    return test(state, Game{relaxation}, beta);
}

Value ParanoidSearch::test(State state, Game game, Value beta) {
    if (!state.skip_stuck(ice_)) return state.margin(player_);
    if (state.placing()) {
        context_.thread.counter.tick();
        const Value margin = state.margin(player_);
        const Value all = ice_.worth(state.free);
        if (margin + all < beta) return margin + all;
        if (margin - all >= beta) return margin - all;
        return search(state, game, beta, kEveryone);
    }
    return test_sliding(state, game, beta);
}

Value ParanoidSearch::test_two_players(const State& state, Relaxation relaxation, Value beta, int cut_logit) {
    const Value margin = state.margin(player_);
    const auto test_mover = [&](Probe probe) {
        return state.placing() ? PlacementSearch(context_).test(state, probe.beta)
                               : TwoPlayerSearch(context_).test(Node::of(state), probe);
    };
    const Probe probe{relaxation, beta - margin, cut_logit};
    return margin + (state.turn == player_ ? test_mover(probe) : -test_mover(probe.after(0)));
}

Value ParanoidSearch::test_sliding(State& state, Game game, Value beta) {
    context_.thread.counter.tick();
    Reaches reaches = reaches_of(state);
    const Bitboard free = reached_by_any(reaches);
    const Bitboard contested = contested_in(reaches);
    state.free = free;
    for (Bitboard& penguins : state.penguins) penguins &= around(free);

    // Each player can secure a catch of the floes that only they reach, and gets at most all that they reach.
    std::array<Value, kMaxPlayers> least{};
    std::array<Value, kMaxPlayers> most{};
    Value rivals_least = 0;
    Value rivals_most = 0;
    for (int player = 0; player < state.players; ++player) {
        const Bitboard alone = reaches[player] & ~contested;
        least[player] = state.score[player] + context_.solo.best(alone, state.penguins[player]);
        most[player] = alone == reaches[player] ? least[player] : state.score[player] + ice_.worth(reaches[player]);
        if (player == player_) continue;
        rivals_least = std::max(rivals_least, least[player]);
        rivals_most = std::max(rivals_most, most[player]);
    }
    if (const Value high = most[player_] - rivals_least; high < beta) return high;
    if (const Value low = least[player_] - rivals_most; low >= beta) return low;

    // Measured against what is already taken: a rival who could secure more may give that up to get in the way.
    const auto contenders = [&] {
        unsigned players = 0;
        for (int player = 0; player < state.players; ++player)
            players |= most[player] >= state.best_rival(player_) ? 1U << player : 0;
        return players;
    };
    if (game.relaxation == kReal) {
        if (const Value low = test(state, Game{kTheyAreFavoured}, beta); low >= beta) return low;
        if (const Value high = test(state, Game{kWeAreFavoured}, beta); high < beta) return high;
        return search(state, game, beta, contenders());
    }
    cash_in(state, game, reaches, contested);
    state.skip_stuck(ice_);

    // When everyone left may pass, all but the rival with the most to gain do.
    Value best_alone = 0;
    for (int player = 0; player < state.players; ++player) {
        if (state.penguins[player] != 0 && !has(game.passers, player)) return search(state, game, beta, contenders());
    }
    for (int player = 0; player < state.players; ++player) {
        if (player == player_) continue;
        const Value alone = state.score[player] + context_.solo.best(reaches[player], state.penguins[player]);
        best_alone = std::max(best_alone, alone);
    }
    return state.score[player_] - best_alone;
}

void ParanoidSearch::cash_in(State& state, Game& game, Reaches& reaches, Bitboard contested) {
    const Region live = regions_of_areas(contested, state.free, state.all_penguins());
    state.free = live.floes;
    for (int player = 0; player < state.players; ++player) {
        if (const Bitboard apart = state.penguins[player] & ~live.penguins; apart != 0) {
            state.score[player] += context_.solo.best(reaches[player] & ~live.floes, apart);
            state.penguins[player] ^= apart;
            reaches[player] &= live.floes;
            if ((player == player_) == (game.relaxation == kWeAreFavoured)) game.passers |= 1U << player;
        }
        if (state.penguins[player] == 0) game.passers &= ~(1U << player);
    }
}

// The future depends on the rivals' scores only through how far each lags behind the best of them.
Key<4> ParanoidSearch::key_of(const State& state, Game game, unsigned contenders) const {
    const auto& penguins = state.penguins;
    const Value best_rival = state.best_rival(player_);
    std::uint64_t gaps = 0;
    auto tag =
        static_cast<std::uint32_t>((((game.relaxation + 3) % 3 * 16 + game.passers) * 4 + state.turn) * 4 + player_);
    for (int player = 0; player < state.players; ++player) {
        tag = tag << 3 | state.hand[player];
        if (player != player_) gaps = gaps << 18 | (has(contenders, player) ? best_rival - state.score[player] + 1 : 0);
    }
    // Three bits for each cell tell water, ice and the four colours apart.
    return {{state.free | penguins[0] | penguins[1], state.free | penguins[2] | penguins[3],
             state.free | penguins[0] | penguins[2], gaps},
            tag << 3 | state.players};
}

Value ParanoidSearch::search(const State& state, Game game, Value beta, unsigned contenders) {
    const bool ours = state.turn == player_;
    const Value margin = state.margin(player_);
    const Key<4> key = key_of(state, game, contenders);
    const std::uint64_t hash = key.hash();
    TranspositionTable<4>& table = state.placing() ? context_.tables.placements : context_.tables.paranoid;
    Entry known = table.find(key, hash);
    if (margin + known.low >= beta) return margin + known.low;
    if (margin + known.high < beta) return margin + known.high;

    const Nodes began = context_.thread.counter.nodes();
    const Moves all = state.moves(ice_);
    ScoredMoves moves = ranked(state, all, known.move);
    RootWatch watch(context_, all.size());
    Value best = ours ? -kInfinite : kInfinite;
    const auto decides = [&](const State& next) {
        const Value value = test(next, game, beta);
        best = ours ? std::max(best, value) : std::min(best, value);
        return (best >= beta) == ours;
    };
    visit_moves(count(state.free) >= kSharedFrom ? context_.thread.busy : nullptr, hash, moves, true, [&](int i) {
        if (!decides(state.played(all[i], ice_))) {
            watch.note_failure();
            return false;
        }
        watch.note_success(known.move = all[i]);
        return true;
    });
    if ((best >= beta) != ours && has(game.passers, state.turn)) {
        State passed = state;
        passed.turn = state.after(state.turn);
        decides(passed);
    }
    (best >= beta ? known.low : known.high) = best - margin;
    known.work = std::max(known.work, work_of(context_.thread.counter.nodes() - began));
    table.store(key, hash, known, context_.thread.counter);
    return best;
}

ScoredMoves ParanoidSearch::ranked(const State& state, const Moves& moves, Move known) const {
    const bool large = count(state.free) >= kEvaluatedFrom && count(contested_in(reaches_of(state))) >= kEvaluatedFrom;
    return {moves, [&](Move move) {
                if (move == known) return ScoredMoves::kTop;
                if (!large) return ice_.worth_at(move.to) + 80 * count(slides(move.to, state.free));
                // A move that leaves less to fight over has a shorter proof.
                State next = state.played(move, ice_);
                const Value margin = expected_margin(next, player_, context_.solo);
                return (state.turn == player_ ? margin : -margin) - kFish / 4 * count(next.free);
            }};
}

}  // namespace fishcore
