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

    // The margin, or a win or a draw for the side to move, counts only once a move is known that achieves it.
    Value lower() const { return side_ > 0 ? claimed_low_ : -claimed_high_; }
    Value upper() const { return side_ > 0 ? claimed_high_ : -claimed_low_; }
    bool has_margin() const { return claimed_low_ == claimed_high_; }
    bool has_outcome() const { return claimed_low_ > 0 || claimed_high_ < 0 || has_margin(); }
    bool has_line() const { return line_is_whole_; }
    const std::vector<Move>& line() const { return line_; }

    // The move to play. It is `favourite`, if there is one, unless another is needed for a win, a draw or the margin.
    Move move(Move favourite) const;

    // The margin that is being tested, and how many of the moves are known to fail that test.
    std::optional<Value> testing() const { return testing_; }
    int settled_moves() const { return std::max(moves_ - root_.open, 0); }

  private:
    friend class RootSolver;

    // A move that is proven to achieve a margin. kNoMove stands for any.
    struct SafeMove {
        Move move;
        Value margin;
    };

    State state_;
    int player_;
    int side_;  // 1 if the player is to move, and otherwise -1
    int moves_;
    Value low_;  // this and all the margins below are from the side to move
    Value high_;
    Value claimed_low_;  // only RootSolver::claim_bounds changes these two
    Value claimed_high_;
    Value likely_low_;  // by searches that prove the opposite bound, but nearly always agree with the real game
    Value likely_high_;
    SafeMove safe_;
    Move first_move_;
    Move likely_move_ = kNoMove;  // to achieve `low_`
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
    // Needs the margin.
    void find_line();

  private:
    Value test(const State& state, bool ours, Relaxation game, Value beta, int cut_logit = 0,
               RootMoves* root = nullptr);
    void claim_bounds();
    bool is_open() const { return low_ < high_; }
    Relaxation game_for(bool expected) const;
    Value probe(Relaxation game, Value beta, bool expected);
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
