#include "solve/root_solver.h"

#include <stdexcept>

#include "solve/paranoid_search.h"

namespace fishcore {

RootSolver::RootSolver(ThreadPool& pool, ProofTables& tables, const State& state, int player,
                       std::function<void()> on_progress)
    : pool_(pool),
      main_(tables, pool.main()),
      ice_(main_.ice),
      state_(state),
      player_(player),
      ours_(state.turn == player),
      on_progress_(std::move(on_progress)),
      safe_move_(state.moves(ice_)[0]) {
    // Whatever is played, nobody loses points or takes more than is within reach.
    State greedy = state;
    for (int other = 0; other < state.players; ++other) {
        greedy.score[other] += ice_.worth(state.placing() ? state.free : reach(state.penguins[other], state.free));
    }
    const Value lower = state.score[player] - greedy.best_rival(player);
    const Value upper = greedy.score[player] - state.best_rival(player);
    low_ = ours_ ? lower : -upper;
    high_ = ours_ ? upper : -lower;
}

// As ParanoidSearch::test, but from the player's side only if `ours`, and otherwise from the rivals'.
Value RootSolver::test(const State& state, bool ours, Relaxation game, Value beta) {
    return pool_.race([&](SearchThread& thread) {
        ProofContext context(main_.tables, thread);
        ParanoidSearch search(context, player_);
        return ours ? search.test(state, game, beta) : -search.test(state, flipped(game), 1 - beta);
    });
}

// Tests the position, and keeps whatever that proves about the real game.
Value RootSolver::probe(Relaxation game, Value beta) {
    const Value value = test(state_, ours_, game, beta);
    if (value >= beta && game != kWeAreFavoured) {
        safe_move_ = find_move(state_, value, preferred_);
        move_was_tested_ = true;
        low_ = value;
        on_progress_();
    } else if (value < beta && game != kTheyAreFavoured) {
        high_ = value;
        on_progress_();
    }
    return value;
}

// Leaves both bounds on one side of `beta`. The relaxed game that can prove the expected answer goes first.
void RootSolver::decide(Value beta, bool expected) {
    const Relaxation likely = expected ? kTheyAreFavoured : kWeAreFavoured;
    for (const Relaxation game : {likely, flipped(likely), kReal}) {
        if (low_ < beta && beta <= high_) probe(game, beta);
    }
}

// The relaxed games nearly always agree. So each question goes to the one that can prove the expected answer, a
// surprise is believed for the time being, and what is still unproven at the end is confirmed.
void RootSolver::find_margin(Value guess) {
    const int side = ours_ ? 1 : -1;
    const Value now = side * state_.margin(player_);
    int fish = fish_in(side * guess);
    const int floes = ice_.floe * (now - fish_in(now) * kFish + (fish - fish_in(now)) / 2);
    Value low = low_;
    Value high = high_;
    while (low < high) {
        // Fish first, then floes.
        fish = std::clamp(fish, fish_in(low), fish_in(high));
        guess = std::clamp(fish * kFish + floes, low, high);
        Value beta = std::min(guess + 1, high);
        if (fish_in(low) < fish_in(high)) beta = std::max(fish, fish_in(low) + 1) * kFish - kFish / 2;
        const Value value = probe(guess >= beta ? kTheyAreFavoured : kWeAreFavoured, beta);
        (value >= beta ? low : high) = std::clamp(value, low, high);
    }
    while (!has_margin()) {
        low = std::clamp(low, low_, high_);
        if (low_ < low) {
            decide(low, true);
        } else {
            decide(low + 1, false);
        }
    }
}

void RootSolver::find_outcome(Value guess) {
    guess = ours_ ? guess : -guess;
    decide(guess > 0 ? 1 : 0, guess > 0);
    decide(guess > 0 ? 0 : 1, guess > 0);
}

void RootSolver::tighten_bounds(Value guess, Move move) {
    preferred_ = move;
    guess = ours_ ? guess : -guess;
    for (Value gap = std::max(guess - low_, high_ - guess); gap > 0; gap -= kFish) {
        if (low_ < guess - gap) probe(kTheyAreFavoured, std::min(guess - gap, high_));
        if (high_ > guess + gap) probe(kWeAreFavoured, std::max(guess + gap, low_) + 1);
    }
}

// A move by which the side to move gets at least `value`. There must be one.
Move RootSolver::find_move(const State& state, Value value, Move preferred) {
    const bool ours = state.turn == player_;
    const Moves all = state.moves(ice_);
    if (all.size() == 1) return all[0];
    const Move known = ParanoidSearch(main_, player_).tt_move(state, ours ? kTheyAreFavoured : kWeAreFavoured);
    for (const Relaxation game : {kTheyAreFavoured, kReal}) {
        ScoredMoves moves(all, [&](Move move) { return move == preferred ? 2 : move == known ? 1 : 0; });
        while (!moves.empty()) {
            const Move move = all[moves.take_best()];
            if (test(state.played(move, ice_), ours, game, value) >= value) return move;
        }
    }
    throw std::logic_error("no move achieves a proven bound");
}

// Once no floe is contested, everyone just follows their best route.
bool RootSolver::append_private_routes(State state, std::vector<Move>& line) {
    if (state.placing() || contested_in(reaches_of(state)) != 0) return false;
    std::array<std::vector<Move>, kMaxPlayers> routes;
    std::array<std::size_t, kMaxPlayers> played{};
    for (int player = 0; player < state.players; ++player) {
        routes[player] = main_.solo.route(state.free, state.penguins[player]);
    }
    while (state.skip_stuck(ice_)) {
        line.push_back(routes[state.turn].at(played[state.turn]++));
        state = state.played(line.back(), ice_);
    }
    return true;
}

std::vector<Move> RootSolver::best_line() {
    std::vector<Move> line{safe_move_};
    State state = state_.played(safe_move_, ice_);
    while (state.skip_stuck(ice_) && !append_private_routes(state, line)) {
        line.push_back(find_move(state, state.turn == player_ ? lower() : -lower(), kNoMove));
        state = state.played(line.back(), ice_);
    }
    return line;
}

}  // namespace fishcore
