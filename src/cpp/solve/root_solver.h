// Closes in on a position's margin with null-window searches, as MTD(f) does, and finds the moves that achieve it.
#pragma once

#include <vector>

#include "runtime/thread_pool.h"
#include "solve/context.h"

namespace fishcore {

// Values are margins of `player`. Whenever a method throws Stopped, the bounds and the move are still true.
class RootSolver {
  public:
    // `state` must have a move.
    RootSolver(ThreadPool& pool, ProofTables& tables, const State& state, int player,
               std::function<void()> on_progress);

    Value lower() const { return ours_ ? low_ : -high_; }
    Value upper() const { return ours_ ? high_ : -low_; }
    bool has_margin() const { return low_ == high_; }
    bool has_outcome() const { return low_ > 0 || high_ < 0 || has_margin(); }

    // It achieves the bound that its side wants, which is `lower` when the player is to move.
    Move safe_move() const { return safe_move_; }
    // Another move might give away the margin, a win or a draw.
    bool needs_safe_move() const { return move_was_tested_ && (low_ >= 0 || has_margin()); }

    void find_margin(Value guess);
    void find_outcome(Value guess);
    // Tries only to prove that the side to move wins.
    void find_win() { decide(1, true); }
    // Moves the bounds towards `guess` from both sides, cheapest first, with `move` as the safe move if it will do.
    void tighten_bounds(Value guess, Move move);
    // Needs the margin.
    std::vector<Move> best_line();

  private:
    Value test(const State& state, bool ours, Relaxation game, Value beta);
    Value probe(Relaxation game, Value beta);
    void decide(Value beta, bool expected);
    Move find_move(const State& state, Value value, Move preferred);
    bool append_private_routes(State state, std::vector<Move>& line);

    ThreadPool& pool_;
    ProofContext main_;
    const Ice& ice_;
    State state_;
    int player_;
    bool ours_;  // the player is to move
    std::function<void()> on_progress_;
    Value low_;  // both from the side to move
    Value high_;
    Move safe_move_;
    bool move_was_tested_ = false;
    Move preferred_ = kNoMove;
};

}  // namespace fishcore
