// The evaluation as an answer in its own right: no search, except for the routes through private regions.
#pragma once

#include "nn/chance.h"

namespace fishcore {

struct Evaluation {
    State contested;  // what keep_contested left
    Scores scores;    // expected at the end; with two players only their difference means anything

    Value margin(int player) const { return margin_in(scores, contested.players, player); }
};

// With three and four players, each is taken to play for themselves.
inline Evaluation evaluate(State state, SoloSolver& solo) {
    const Scores scores = state.players == 2 ? Scores{expected_margin(state, 0, solo)} : expected_scores(state, solo);
    return {state, scores};
}

}  // namespace fishcore
