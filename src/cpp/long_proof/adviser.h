// The manager's guesses about a position, which cost little search. No result rests on them.
#pragma once

#include <vector>

#include "board/position.h"
#include "endgame/solo_solver.h"
#include "long_proof/job.h"

namespace fishcore {

class Adviser {
  public:
    explicit Adviser(const Ice& ice);

    Value estimate(State state);
    // The moves that the solver would try for this question, in its order. A leaf that is split thus goes on where
    // the solver left it, and finds that work in the table.
    std::vector<Move> order(const State& state, Question question);

  private:
    std::vector<Move> by_estimate(const State& state);

    SoloTable table_;
    SearchLimits limits_;
    SearchThread thread_{limits_, 0};
    SoloSolver solo_{table_, thread_};
};

}  // namespace fishcore
