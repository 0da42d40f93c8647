#pragma once

#include <vector>

#include "endgame/contested.h"

namespace fishcore {

// The line that starts with `move` and goes on with what `best_in` says of each contested part, while that is legal.
template <class BestIn>
std::vector<Move> line_from(State state, Move move, int most_moves, SoloSolver& solo, BestIn best_in) {
    std::vector<Move> line;
    Reaches reaches;
    while (std::ssize(line) < most_moves && state.moves(solo.ice()).contains(move)) {
        line.push_back(move);
        State contested = state = state.played(move, solo.ice());
        if (!state.skip_stuck(solo.ice()) || !keep_contested(contested, solo, reaches)) break;
        move = best_in(contested);
    }
    return line;
}

}  // namespace fishcore
