// Closes in on a position's margin with null-window searches, as MTD(f) does, and finds the moves that achieve it.
#pragma once

#include <optional>
#include <vector>

#include "runtime/thread_pool.h"
#include "solve/context.h"

namespace fishcore {

// What is proven about a position so far. Whenever a RootSolver is stopped this is still true, and another can go on.
class Proof {
  public:
    // Values are margins of `player`. `state` must have a move.
    Proof(const State& state, const Ice& ice, int player);

    Value lower() const { return side_ > 0 ? low_ : -high_; }
    Value upper() const { return side_ > 0 ? high_ : -low_; }
    bool has_margin() const { return low_ == high_; }
    bool has_outcome() const { return low_ > 0 || high_ < 0 || has_margin(); }
    bool has_line() const { return line_is_whole_; }
    const std::vector<Move>& line() const { return line_; }

    // It achieves the bound that its side wants, which is `lower` when the player is to move. A bound counts before
    // its move has been found, so for a while this can be just the likeliest move.
    Move safe_move() const { return safe_move_; }
    bool has_safe_move() const { return move_achieves_ == low_; }
    // Another move might give away the margin, a win or a draw.
    bool needs_safe_move() const { return move_was_tested_ && (low_ >= 0 || has_margin()); }

    // See ProofContext::large.
    void note_large() { large_ = true; }

    // The margin that is being tested, and how many of the moves are known to fail that test.
    std::optional<Value> testing() const { return testing_; }
    int settled_moves() const { return std::max(moves_ - root_.open, 0); }

  private:
    friend class RootSolver;

    State state_;
    int player_;
    int side_;  // 1 if the player is to move, and otherwise -1
    int moves_;
    Value low_;  // this and the next four are from the side to move
    Value high_;
    Value likely_low_;  // by searches that prove the opposite bound, but nearly always agree with the real game
    Value likely_high_;
    Value move_achieves_;
    Move safe_move_;
    Move likely_move_ = kNoMove;  // to achieve `low_`
    bool move_was_tested_ = false;
    bool large_ = false;
    std::vector<Move> line_;
    bool line_is_whole_ = false;
    std::optional<Value> testing_;
    RootMoves root_;
    std::optional<std::vector<Catch>> catches_;  // of all private areas, if one of them is hard
};

// Each method throws Stopped at a limit.
class RootSolver {
  public:
    RootSolver(ThreadPool& pool, ProofTables& tables, Proof& proof, std::function<void()> on_progress = [] {});

    void find_margin(Value guess);
    void find_outcome(Value guess);
    // Leaves both bounds on one side of `margin`.
    void compare_with(Value margin, Value guess);
    // Moves the bounds towards `guess` from both sides, cheapest first, with `move` as the safe move if it will do.
    void tighten_bounds(Value guess, Move move);
    // Confirms the move of the last bound, if a limit came between the two.
    void find_safe_move();
    // Needs the margin.
    void find_line();

  private:
    Value test(const State& state, bool ours, Relaxation game, Value beta, RootMoves* root = nullptr);
    Value probe(Relaxation game, Value beta);
    void decide(Value beta, bool expected);
    template <class Done>
    void bound_catches(Done done);
    std::vector<Catch> hard_catches();
    void count_catches(const std::vector<Catch>& catches);
    Move find_move(const State& state, Value value, Move preferred, Move likely);
    Move tt_move(const State& state);
    bool append_private_routes(State state);

    ThreadPool& pool_;
    ProofContext main_;
    const Ice& ice_;
    Proof& proof_;
    const State& state_;
    Value& low_;
    Value& high_;
    Move preferred_ = kNoMove;
    std::function<void()> on_progress_;
};

}  // namespace fishcore
