// The network's opinion as an answer in its own right: no search, except for the routes through private regions.
#pragma once

#include <vector>

#include "endgame/contested.h"
#include "play/tables.h"

namespace fishcore {

struct Evaluation {
    State contested;    // what keep_contested left
    Value margin = 0;   // the player's, with everyone playing for themselves
    Chances chances{};  // likewise
    Value opposed = 0;  // the player's margin if the others combine
    Value doubt = 0;    // about that: see Opinion
};

// Without `coalition`, the last two are left out for three and four players.
inline Evaluation evaluate(State state, int player, const PlayTables& tables, SoloSolver& solo, bool coalition) {
    Reaches reaches;
    const bool goes_on = keep_contested(state, solo, reaches);
    Opinion opinion = goes_on ? tables.opinion(state, reaches) : Opinion{};
    const Scores scores = opinion.scores(state);
    if (state.players > 2) opinion = goes_on && coalition ? tables.opinion(state, reaches, player) : Opinion{};
    return {state, margin_in(scores, state.players, player),
            shares_of(scores, state, tables.networks.chance[state.players - 2].of(state)),
            margin_by(opinion, state, player), opinion.doubt()};
}

// How likely each move is to be the best, in the order of State::moves. `state` must have a move.
std::vector<float> policy_of(const State& state, const PlayTables& tables, SoloSolver& solo);

// The same as lags behind the likeliest: see Opinion.
std::array<int, kMaxMoves> lags_of(const State& state, const PlayTables& tables, SoloSolver& solo);

}  // namespace fishcore
