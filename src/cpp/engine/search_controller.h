// Time management: divides one call between estimating and proving, and puts their results together.
#pragma once

#include "engine/query.h"
#include "engine/tables.h"
#include "play/alpha_beta.h"
#include "solve/root_solver.h"

namespace fishcore {

class SearchController {
  public:
    // `state` must have a move, and the tables must be prepared for it.
    SearchController(Tables& tables, const State& state, int player, const SearchOptions& options, Goal goal,
                     const Listener& listener);

    Solution solve();
    Move choose();

  private:
    template <class Work>
    void run_for(double share, Work work, Nodes at_most = kNoNodeLimit);
    void first_guess();
    void estimate_for_proof(double size);
    void estimate(double share, Nodes enough = kNoNodeLimit);
    void prove();
    bool finished() const;
    double proof_size() const;
    double affordable() const;
    Solution solution();
    void poll();
    void report();

    Tables& tables_;
    State state_;
    int player_;
    SearchOptions options_;
    Goal goal_;
    const Listener& listener_;
    SearchLimits limits_;
    ThreadPool pool_;
    RootSolver root_;
    Estimate estimate_;
    std::vector<Move> proven_line_;
    double reported_at_ = 0;
};

}  // namespace fishcore
