// The network's opinion as an answer in its own right: no search, except for the routes through private regions.
#pragma once

#include "endgame/contested.h"
#include "play/tables.h"

namespace fishcore {

// With three and four players, each is taken to play for themselves.
struct Evaluation {
    State contested;  // what keep_contested left
    Scores scores{};  // expected at the end; with two players only their difference means anything
    Chances chances{};
    Value doubt = 0;  // see Opinion

    Value margin(int player) const { return margin_in(scores, contested.players, player); }
};

inline Evaluation evaluate(State state, const PlayTables& tables, SoloSolver& solo) {
    Reaches reaches;
    const Scores scores =
        keep_contested(state, solo, reaches) ? tables.opinion(state, reaches).scores(state) : state.score;
    return {state, scores, shares_of(scores, state, tables.networks.chance[state.players - 2].of(state))};
}

}  // namespace fishcore
